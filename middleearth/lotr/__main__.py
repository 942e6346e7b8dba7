import sys

from middleearth.lotr import main

sys.exit(main())
