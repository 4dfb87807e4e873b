from tests.pdf_service.layout.drawings import picture, prose, rule
from tests.support.pdfs import PROSE, text

ACROSS = text(f"Across {PROSE}", top=120)


def test_a_gap_across_both_columns_does_not_end_them(first_words):
    left, right = [prose("A"), prose("B", top=320)], [prose("C", 320), prose("D", 320, 320)]
    assert first_words(ACROSS, *left, *right) == ["Across", "A", "B", "C", "D"]


def test_columns_end_where_the_file_goes_back_to_the_left(first_words):
    upper, lower = [prose("A"), prose("B", 320)], [prose("C", top=320), prose("D", 320, 320)]
    assert first_words(ACROSS, *upper, *lower) == ["Across", "A", "B", "C", "D"]


def test_columns_go_on_over_a_narrow_gap_whatever_the_order_of_drawing(first_words):
    upper = [text(PROSE[:60], top=200, width=220), text(PROSE[:60], 320, 200, width=220)]
    lower = [prose("Left", top=228, size=9), prose("Right", 320, 228, size=9)]
    assert first_words(ACROSS, *upper, *lower) == ["Across", "The", "Left", "The", "Right"]


def test_a_right_column_may_start_higher_than_the_left(first_words):
    left, right = prose("A", top=320), [prose("B", 320), prose("C", 320, 320)]
    assert first_words(ACROSS, left, *right) == ["Across", "A", "B", "C"]


def test_text_that_is_drawn_before_the_columns_under_it_is_read_first(first_words):
    columns = [prose("B", top=320), prose("C", 320, 320)]
    assert first_words(ACROSS, prose("A", 320), *columns) == ["Across", "A", "B", "C"]


def test_labels_are_read_with_the_entries_beside_them(first_words):
    first, second = [text("Goods", top=200), prose("A", 250)], [text("Faults", top=320), prose("B", 250, 320)]
    assert first_words(*first, *second) == ["Goods", "A", "Faults", "B"]


def test_short_texts_that_are_drawn_in_columns_are_read_in_columns(first_words):
    left, right = [text("Goods", top=200), text("Faults", top=320)], [prose("A", 250), prose("B", 250, 320)]
    assert first_words(*left, *right) == ["Goods", "Faults", "A", "B"]


def test_prose_is_read_in_columns_even_if_it_is_drawn_in_rows(first_words):
    upper, lower = [prose("A"), prose("C", 320)], [prose("B", top=320), prose("D", 320, 320)]
    assert first_words(*upper, *lower) == ["A", "B", "C", "D"]


def test_a_block_at_the_upper_right_comes_before_one_at_the_lower_left(first_words):
    assert first_words(prose("B", top=320), prose("A", 320)) == ["A", "B"]


def test_a_picture_that_blocks_every_cut_is_ignored(first_words):
    assert first_words(prose("B", 320), prose("A"), picture(262, 190, 70, 70)) == ["A", "B"]


LEFT, RIGHT = prose("Left", top=400), prose("Right", 320, 400)
NOTE = "See the earlier agreement."


def small(words, top):
    return text(words, top=top, size=8)


def test_small_print_with_a_mark_is_read_last(first_words):
    assert first_words(LEFT, small(f"1 {NOTE}", 600), RIGHT) == ["Left", "Right", "1"]


def test_small_print_under_a_separator_is_read_last(first_words):
    assert first_words(LEFT, rule(60, 588, 100), small(NOTE, 600), RIGHT) == ["Left", "Right", "See"]


def test_small_print_with_no_mark_and_no_rule_just_over_it_stays_in_its_column(first_words):
    assert first_words(LEFT, rule(60, 520, 100), small(NOTE, 600), RIGHT) == ["Left", "See", "Right"]


def test_a_notes_second_paragraph_goes_with_it(first_words):
    assert first_words(LEFT, small(f"1 {NOTE}", 600), small(NOTE, 630), RIGHT) == ["Left", "Right", "1", "See"]


def test_the_end_of_a_note_from_the_page_before_goes_with_the_next_note(first_words):
    notes = [small("as was agreed.", 586), small(f"2 {NOTE}", 600)]
    assert first_words(LEFT, *notes, RIGHT) == ["Left", "Right", "as", "2"]


def test_a_numbered_paragraph_in_the_texts_own_size_is_no_note(first_words):
    assert first_words(LEFT, text(f"1 {NOTE}", top=600), RIGHT) == ["Left", "1", "Right"]


def test_small_print_with_text_under_it_is_no_note(first_words):
    found = first_words(LEFT, small(f"1 {NOTE}", 520), prose("Under", top=560), RIGHT)
    assert found == ["Left", "1", "Under", "Right"]


def test_small_print_high_on_the_page_is_no_note(first_words):
    assert first_words(prose("Left"), small(f"1 {NOTE}", 300), prose("Right", 320)) == ["Left", "1", "Right"]


def test_a_caption_under_a_rule_is_no_note(first_words):
    caption = small("Figure 2. The valve", 600)
    assert first_words(LEFT, rule(60, 588, 100), caption, RIGHT) == ["Left", "Figure", "Right"]


def test_a_word_under_a_rule_is_no_note(first_words):
    assert first_words(LEFT, rule(60, 588, 100), small("Signature", 600), RIGHT) == ["Left", "Signature", "Right"]


def test_a_rule_in_the_other_column_is_no_separator(first_words):
    assert first_words(LEFT, rule(320, 588, 100), small(NOTE, 600), RIGHT) == ["Left", "See", "Right"]


def test_text_lower_in_the_other_column_does_not_hold_a_note_back(first_words):
    found = first_words(LEFT, small(f"1 {NOTE}", 520), RIGHT, prose("Lower", 320, 560))
    assert found == ["Left", "Right", "Lower", "1"]
