from docrelay_pdf.server import main

main()
