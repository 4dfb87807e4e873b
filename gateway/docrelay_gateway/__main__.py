from docrelay_gateway.cli.main import main

main()
