"""Word 97–2003, after the [MS-DOC] specification, whose names for structures are used here.

The reader takes what it understands and steps over the rest: files from LibreOffice and from court sites
break the specification in small ways, and Word opens them all.
"""
