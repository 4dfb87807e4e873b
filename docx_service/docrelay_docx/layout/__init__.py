"""Has LibreOffice lay a Word file out as pages."""
