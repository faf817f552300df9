"""Run the command line as `python -m wearhouse`."""

from wearhouse.cli.app import main

main()
