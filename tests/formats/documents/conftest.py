import io
import zipfile

import pytest

_ODT = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


@pytest.fixture
def odt():
    """Make an OpenDocument text from the markup of its body."""

    def make(body, manifest="", prologue="", **options):
        names = " ".join(f'xmlns:{n}="{_ODT}:{n}:1.0"' for n in ("office", "text", "table", "draw"))
        content = (
            f"{prologue}<office:document-content {names}><office:body><office:text>{body}"
            "</office:text></office:body></office:document-content>"
        )
        parts = {"META-INF/manifest.xml": f"<manifest>{manifest}</manifest>"}
        return zipped(parts | {"content.xml": content}, **options)

    return make


@pytest.fixture
def word():
    """Make a Word file from the markup of its body."""
    import docx

    def make(body):
        docx.Document().save(blank := io.BytesIO())
        with zipfile.ZipFile(blank) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        xml = parts["word/document.xml"].replace(b"<w:body>", b"<w:body>" + body.encode())
        return zipped(parts | {"word/document.xml": xml})

    return make


@pytest.fixture
def pdf():
    """Make a PDF from pages of `(x, y, size, text)`. `None` is a page with only a picture."""

    def stream(content, entries=""):
        return f"<</Length {len(content)}{entries}>>stream\n{content}\nendstream"

    def make(*pages, trailer=""):
        letters = sorted({c for page in pages for *_, text in page or () for c in text})
        codes = {letter: f"{number:04x}" for number, letter in enumerate(letters, 1)}
        names = "".join(
            f"1 beginbfchar <{code}> <{c.encode('utf-16-be').hex()}> endbfchar\n"
            for c, code in codes.items()
        )
        widths = " ".join("500" if letter.isascii() else "1000" for letter in letters)
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{6 + 2 * n} 0 R' for n in range(len(pages)))}]>>",  # noqa: E501
            "<</Type/Font/Subtype/Type0/BaseFont/A/Encoding/Identity-H/ToUnicode 4 0 R"
            "/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/A/CIDToGIDMap/Identity"
            "/FontDescriptor<</Flags 4/Ascent 880/Descent -120/FontBBox[0 -120 1000 880]>>"
            f"/W[1[{widths}]]>>]>>",
            stream(f"begincmap\n{names}endcmap"),
            stream("x", "/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8"),
        ]
        for page in pages:
            drawn = "".join(
                f"BT /F {size} Tf {x} {y} Td <{''.join(map(codes.get, text))}> Tj ET\n"
                for x, y, size, text in page or ()
            )
            objects.append(
                f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 400]/Contents {len(objects) + 2} 0 R"
                "/Resources<</Font<</F 3 0 R>>/XObject<</P 5 0 R>>>>>>"
            )
            objects.append(stream("300 0 0 400 0 0 cm /P Do" if page is None else drawn))
        body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
        return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF\n".encode()

    return make
