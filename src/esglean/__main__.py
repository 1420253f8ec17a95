from esglean.cli.entry import main

main()
