from docrelay_gateway.cli import main

main()
