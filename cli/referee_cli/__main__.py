from referee_cli.main import main

main()
