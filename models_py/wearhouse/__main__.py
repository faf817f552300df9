from wearhouse.cli.app import main

main()
