"""`python -m classic_bingo` plays the solo game."""

import sys

from classic_bingo._console import main

if __name__ == "__main__":
    sys.exit(main())
