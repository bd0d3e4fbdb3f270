"""Takes the guide's screenshots and the README's animation: python -m tests.editor.ui.pictures [SCENE...]

They show the real window and what the starter model really suggests, in invented acts. Needs ImageMagick.
"""

import os
import sys

from PySide6.QtWidgets import QApplication

from tests.editor.ui.pictures import animation, guide
from tests.editor.ui.pictures.studio import SCALE, first_launch

os.environ.update(QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR=str(SCALE))
application = QApplication([])
for scene in (animation.typing, *guide.SCENES):
    if sys.argv[1:] and scene.__name__ not in sys.argv:
        continue
    with first_launch(application) as clerk:
        scene(clerk)
