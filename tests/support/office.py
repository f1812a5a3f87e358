"""Workbooks and Word files, made for a test."""

import io
import zipfile
from xml.sax.saxutils import escape


def xlsx(**sheets):
    import xlsxwriter

    with xlsxwriter.Workbook(data := io.BytesIO(), {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, cells in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, cells)
            if name == "hidden":
                sheet.hide()
    return data.getvalue()


def xls(**sheets):
    import xlwt

    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                sheet.write(number, column, cell)
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(manifest="", **sheets):
    def row(cells):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(cell.format(escape(str(it))) for it in cells)}</table:table-row>"

    tables = (
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>' for name, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
            "content.xml": f"<office:document-content>{''.join(tables)}</office:document-content>",
        },
        zipfile.ZIP_STORED,
    )


def docx(*blocks):
    """A block is a paragraph, the rows of a table, or the XML of a paragraph's content."""
    from docx import Document
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    document = Document()
    for block in blocks:
        if not isinstance(block, str):
            table = document.add_table(0, len(block[0]))
            for cells in block:
                for cell, text in zip(table.add_row().cells, cells, strict=True):
                    cell.text = str(text)
        elif block.startswith("<w:"):
            document.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w')}>{block}</w:p>"))
        else:
            document.add_paragraph(block)
    document.save(data := io.BytesIO())
    return data.getvalue()


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            # Undated, or workers would disagree on the id of a test that has the file as a parameter.
            archive.writestr(zipfile.ZipInfo(name), content, compression, compresslevel=1)
    return data.getvalue()


def members_of(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}
