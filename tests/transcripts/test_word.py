import tracemalloc

import pytest
from exchange import docx

from midsentence.transcripts.reading import read_file


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def cell(text, properties=""):
    return f"<tc><tcPr>{properties}</tcPr><p>{run(text)}</p></tc>"


def test_a_word_document_is_read_with_its_changes_accepted(said):
    first = "<r><t>Mia Holt   0:04</t><br/><t>Send </t></r><del><r><t>four</t></r></del><ins><r><t>five</t></r></ins>"
    second = "<r><t>Raj Rao   0:09</t></r></p><p><r><t>Which </t></r><r><t>depot?</t></r>"
    assert said(docx(f"<p>{first}<r><t> crates.</t></r></p><p>{second}</p>"), "a.docx") == [
        ("Mia Holt", "Send five crates.", 4, None),
        ("Raj Rao", "Which depot?", 9, None),
    ]


def test_a_table_in_a_word_document_is_read_by_its_columns(said):
    rows = [("Time", "Speaker", "Text"), ("0:04", "Mia", "Is it paid?"), ("0:09", "Raj", "It is.")]
    body = "".join("<tr>" + "".join(f"<tc><p><r><t>{cell}</t></r></p></tc>" for cell in row) + "</tr>" for row in rows)
    assert said(docx(f"<tbl>{body}</tbl>"), "a.docx") == [("Mia", "Is it paid?", 4, None), ("Raj", "It is.", 9, None)]


STYLES = '<style w:styleId="Draft"><rPr><vanish/></rPr></style><style w:styleId="Old"><basedOn w:val="Draft"/></style>'


@pytest.mark.parametrize(
    ("middle", "seen"),
    [
        (run("nine ", "<vanish/>"), ""),
        (run("nine ", "<strike/>"), ""),
        (run("nine ", '<dstrike w:val="true"/>'), ""),
        (run("nine ", '<rStyle w:val="Old"/>'), ""),
        (run("nine ", '<strike w:val="0"/>'), "nine "),
        (run("nine ", "<rPrChange><rPr><strike/></rPr></rPrChange>"), "nine "),
        (f"<r><pict><txbxContent><p>{run('Copy')}</p></txbxContent></pict></r>", ""),
        (f"<sdt><sdtContent>{run('nine ')}</sdtContent></sdt>", "nine "),
        (f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{run('Click here')}</sdtContent></sdt>", ""),
        ('<r><sym w:font="Symbol" w:char="F0A3"/><t>9 </t><sym w:font="Symbol" w:char="F06D"/></r>', "≤9 μ"),
        (run("m", '<rFonts w:ascii="Symbol"/>'), "μ"),
        ('<r><sym w:font="Wingdings" w:char="F04A"/></r>', ""),
    ],
)
def test_the_text_is_what_a_reader_sees(said, middle, seen):
    body = f"<p><pPr><rPr><vanish/></rPr></pPr>{run('Add ')}{middle}{run('litres.')}</p>"
    assert said(docx(body, STYLES), "a.docx") == [(None, f"Add {seen}litres.", None, None)]


def test_merged_cells_and_content_controls_keep_their_speech(said):
    rows = [
        cell("Time") + cell("Speaker") + cell("Text"),
        cell("0:04") + cell("Mia", '<vMerge w:val="restart"/>') + cell("Is it paid?"),
        cell("0:30") + cell("", "<vMerge/>") + f"<sdt><sdtContent>{cell('Are you there?')}</sdtContent></sdt>",
        cell("Raj", '<gridSpan w:val="2"/>') + cell('"Paid", it says.'),
    ]
    body = "<tbl>" + "".join(f"<sdt><sdtContent><tr>{row}</tr></sdtContent></sdt>" for row in rows) + "</tbl>"
    assert said(docx(body), "a.docx") == [
        ("Mia", "Is it paid?", 4, None),
        ("Mia", "Are you there?", 30, None),
        ("Raj", '"Paid", it says.', None, None),
    ]


def test_the_main_part_may_have_any_name(said):
    assert said(docx(f"<p>{run('Go.')}</p>", main="text/main3.xml"), "a.docx") == [(None, "Go.", None, None)]


def test_memory_does_not_grow_with_the_markup(tmp_path):
    def peak(elements):
        (tmp_path / "a.docx").write_bytes(docx(f"<p>{'<b/>' * elements}{run('Go.')}</p>"))
        tracemalloc.start()
        try:
            passages = read_file(tmp_path / "a.docx")
            assert next(passages).pieces
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(100_000) - peak(10) < 3_000_000  # a tree of those elements takes 8 MB
