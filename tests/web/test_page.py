"""The page, in Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

EXAMPLES = Path(__file__).parents[2] / "examples"
MARKUP = "<img src=x onerror=alert(1)>"
DRAWN = {"parse": ".tree", "summarize": ".chosen", "align": ".links path", "phrases": ".phrases"}

expect.set_options(timeout=120_000)  # the first request may compile


@pytest.fixture
def visit(browser, address):
    """Open a task. Afterwards, no script may have failed, and nothing else may have been asked."""
    contexts, faults = [], []

    def visit(task, **settings):
        contexts.append(browser.new_context(**{"locale": "en-US"} | settings))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        page.on("request", lambda request: address in request.url or faults.append(request))
        page.goto(f"{address}/#{task}")
        section = page.locator(f"[data-task={task}]")
        expect(section.locator(DRAWN[task]).first).to_be_attached()
        return section

    yield visit
    for context in contexts:
        context.close()
    assert not faults


def upload(section, side, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    section.locator("input[type=file]").nth(side).set_input_files(file)


def download(section, label):
    with section.page.expect_download(timeout=120_000) as saved:
        section.locator(".downloads").get_by_text(label, exact=True).click()
    return saved.value.suggested_filename, saved.value.path().read_bytes()


@pytest.mark.parametrize("task", DRAWN)
def test_every_example_is_drawn_within_a_phone_screen(visit, task):
    section = visit(task, viewport={"width": 360, "height": 740})
    for example in section.locator(".examples button").all():
        example.click()
        expect(section.locator(".status")).to_be_empty()
        expect(section.locator(DRAWN[task]).first).to_be_attached()
        assert section.page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_language_follows_the_browser_and_then_the_button(visit):
    page = visit("parse", locale="zh-TW").page
    expect(page.locator("nav")).to_contain_text("摘要")
    page.get_by_role("button", name="English").click()
    expect(page.locator(".hint")).to_contain_text("Arrows")
    page.reload()
    expect(page.locator("nav")).to_contain_text("Summarize")
    expect(page.locator("html")).to_have_attribute("lang", "en")


@pytest.mark.parametrize("task", DRAWN)
def test_markup_in_a_text_stays_text(visit, task):
    section = visit(task)
    texts = f"越南的咖啡出口{MARKUP}增加了。", f"Xuất khẩu cà phê của Việt Nam {MARKUP} đã tăng."
    for box, text in zip(section.locator("textarea").all(), texts, strict=False):
        box.fill(text)
    box.press("Control+Enter")
    expect(section.locator(".result")).to_contain_text(MARKUP)
    expect(section.locator("img")).to_have_count(0)


def test_a_bad_file_is_named_and_leaves_no_old_result(visit):
    section = visit("parse")
    upload(section, 0, f"{MARKUP}.docx", b"broken")
    expect(section.locator(".status.failed")).to_contain_text(f"{MARKUP}.docx")
    expect(section.locator(".result")).to_be_hidden()
    expect(section.locator("img")).to_have_count(0)


def test_an_encoding_can_be_chosen_where_it_is_in_doubt(visit):
    section = visit("parse")
    upload(section, 0, "short.txt", "貓".encode("big5"))
    expect(section.locator(".status.failed")).to_contain_text("encoding")
    section.get_by_label("Encoding").select_option("Big5")
    expect(section.locator("figcaption")).to_have_text(["貓"])


def test_pasted_subtitles_bring_up_the_option_that_they_need(visit):
    section = visit("parse")
    expect(section.get_by_label("Input format")).to_be_hidden()
    section.locator("textarea").fill("1\n00:00:01,000 --> 00:00:02,000\n天氣很好。\n")
    section.get_by_role("button", name="Parse").click()
    section.get_by_label("Input format").select_option("subtitles")
    expect(section.locator("figcaption")).to_have_text(["天氣很好。"])


def test_two_uploads_are_aligned_and_downloaded(visit):
    section = visit("align")
    upload(section, 0, "報告.txt", (EXAMPLES / "report.zh.txt").read_text("utf-8").encode("big5"))
    expect(section.locator("textarea").last).to_have_value("")  # the example does not stay
    upload(section, 1, "report.txt", (EXAMPLES / "report.en.txt").read_bytes())
    expect(section.locator(".pair").first).to_contain_text("海港市社會福利年度報告")
    name, content = download(section, "TMX")
    assert name == "報告.align.tmx"
    assert "<seg>議會認為這太久了。</seg>" in content.decode()
    assert download(section, "Glossary")[1].startswith(b"PK")


def test_subtitles_are_shown_with_times_and_offered_as_srt(visit):
    section = visit("summarize")
    expect(section.get_by_text("SRT")).to_have_count(0)
    cue = "1\n00:01:05,000 --> 00:01:08,000\n訂票系統延到三月上線。\n"
    upload(section, 0, "talk.srt", cue.encode())
    expect(section.locator(".summary time")).to_contain_text(["1:05"])
    assert "訂票系統" in download(section, "SRT")[1].decode()


def test_a_download_is_of_the_result_on_show(visit):
    section = visit("parse")
    section.locator("textarea").fill("還沒送出的句子。")
    assert "渡輪" in download(section, "CoNLL-U")[1].decode()


def test_a_download_says_what_it_leaves_out(visit):
    section = visit("align")
    section.get_by_role("button", name="Added text").click()
    expect(section.locator(".unaligned").first).to_be_visible()
    download(section, "TMX")
    expect(section.locator(".status")).to_contain_text("leaves out the unaligned")


def test_pointing_at_a_word_lights_its_translation(visit):
    section = visit("align")
    section.locator("[data-links]", has_text="颱風").hover()
    expect(section.locator(".lit")).to_have_text(["颱風", "typhoon"])


def test_pointing_at_a_phrase_pair_marks_it_in_its_sentences(visit):
    section = visit("phrases")
    pair = section.locator(".pair[tabindex]").first
    pair.hover()
    expect(section.locator("mark")).to_have_text(pair.locator("div").all_inner_texts())


def test_a_longer_summary_underlines_more_and_the_best_sentence_is_darkest(visit):
    section = visit("summarize")
    before = section.locator(".chosen").count()
    section.get_by_label("Length").select_option("50%")
    expect(section.locator(".chosen").nth(before)).to_be_visible()
    shades = section.locator(".shaded span").evaluate_all(
        "spans => spans.map(span => [span.className, getComputedStyle(span).backgroundColor])"
    )
    opacity = {float(re.findall(r"[\d.]+", colour)[3]): name for name, colour in shades}
    assert (opacity[max(opacity)], opacity[min(opacity)]) == ("chosen", "")
