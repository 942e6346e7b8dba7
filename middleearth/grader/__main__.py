import os
import sys

if not __package__:  # Started as a file, perhaps by an editor's Run button.
    sys.path.insert(0, os.path.abspath(os.path.join(__file__, "..", "..", "..")))

from middleearth.grader import main

sys.exit(main())
