import sys

from middleearth.troll import main

sys.exit(main())
