"""LibreOffice at the jobs for which it has no command line: comparing, and settling tracked changes."""

import subprocess

_MODULE = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic">
Function Setting(key, content)
  Dim made As New com.sun.star.beans.PropertyValue
  made.Name = key : made.Value = content : Setting = made
End Function

Sub Carry(source, order, arguments, target, kind)
  opened = StarDesktop.loadComponentFromURL(source, "_blank", 0, Array())
  helper = createUnoService("com.sun.star.frame.DispatchHelper")
  helper.executeDispatch(opened.CurrentController.Frame, order, "", 0, arguments)
  opened.storeToURL(target, Array(Setting("FilterName", kind), Setting("FilterOptions", "UTF8")))
  opened.close(True)
End Sub

Sub Main
%s
End Sub
</script:module>"""


class Office:
    def __init__(self, profile):
        self._profile = profile
        self.command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless"]
        subprocess.run(
            [*self.command, "--terminate_after_init"], check=True, capture_output=True, timeout=300
        )

    def _run(self, calls):
        (self._profile / "user/basic/Standard/Module1.xba").write_text(_MODULE % "\n".join(calls))
        subprocess.run(
            [*self.command, "macro:///Standard.Module1.Main"], check=True, capture_output=True, timeout=300
        )

    def compare(self, old, new, target):
        other = f'Array(Setting("URL", "{old.as_uri()}"))'
        self._run(
            [
                f'Carry("{new.as_uri()}", ".uno:CompareDocuments", {other}, "{target.as_uri()}", "MS Word 2007 XML")'
            ]
        )

    def settled_texts(self, paths):
        """Each file's text once all is accepted, and once all is rejected."""
        jobs = [
            (path, way, path.with_name(f"{path.name}.{way}.txt"))
            for path in paths
            for way in ("Accept", "Reject")
        ]
        self._run(
            f'Carry("{path.as_uri()}", ".uno:{way}AllTrackedChanges", Array(), "{text.as_uri()}", "Text (encoded)")'
            for path, way, text in jobs
        )
        texts = [text.read_text("utf-8-sig").removesuffix("\n") for _, _, text in jobs]
        return list(zip(texts[::2], texts[1::2], strict=True))
