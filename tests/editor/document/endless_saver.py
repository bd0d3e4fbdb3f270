"""Edits, keeps a recovery copy and saves, over and over, reporting each step, until it is killed."""

import os
import sys
from itertools import count
from pathlib import Path

from editor.document.file import DocumentFile
from editor.document.model import Paragraph, Run
from editor.document.recovery import RecoveryStore

if __name__ == "__main__":
    store = RecoveryStore(Path(sys.argv[1]))
    file, document = DocumentFile.open(Path(sys.argv[2]))
    for version in count(int(document.blocks[0].text()) + 1):
        document.blocks[0] = Paragraph([Run(str(version))])
        store.keep("act", document, file)
        os.write(1, b"kept %d\n" % version)
        file.save(document)
        os.write(1, b"saved %d\n" % version)
