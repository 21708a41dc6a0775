import sys

from physics.cli import main

sys.exit(main())
