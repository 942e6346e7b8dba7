import sys

from middleearth.grader import main

sys.exit(main())
