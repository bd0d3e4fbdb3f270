@"%~dp0runtime\python.exe" -m editor %*
