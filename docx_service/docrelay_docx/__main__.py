from docrelay_docx.server import main

main()
