from esglean.cli.app import main

main()
