import sys

from middleearth.transcript import main

sys.exit(main())
