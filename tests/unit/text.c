#include "base/glob.h"
#include "base/map.h"
#include "base/number.h"
#include "base/path.h"
#include "base/suggest.h"
#include "base/unicode.h"
#include "formats/names.h"
#include "unit/suite.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

TEST(numbers_read_as_strtod_reads_them) {
    for (int i = 0; i < 20000; i++) {
        const char *text = st_format(arena, "%.*f", i % 12, random_between(-1, 1) * pow(10, i % 7));
        float value;
        ck_assert(st_parse_number(st_span_of(text), &value));
        ck_assert_msg(value == (float)strtod(text, NULL), "%s", text);
    }
}

TEST(bad_numbers_read_as_the_game_reads_them) {
    const char *texts[] = {"9,5", "-", ".", "", "1.2.3", "1e", "--1", "2 3"};
    float read_as[] = {9, 0, 0, 0, 1.2F, 1, 0, 2}, value;
    for (size_t i = 0; i < ST_COUNT(texts); i++)
        ck_assert_msg(!st_parse_number(st_span_of(texts[i]), &value) && value == read_as[i], "%s",
                      texts[i]);
}

TEST(numbers_are_written_short) {
    st_text text = {.arena = arena};
    double values[] = {0, -1e-9, 1, -0.5, 100, 10.000001, 0.9999999, 1e15};
    for (size_t i = 0; i < ST_COUNT(values); i++) {
        st_text_number(&text, values[i]);
        st_text_add(&text, " ");
    }
    ck_assert_str_eq(text.data, "0 0 1 -0.5 100 10.000001 1 1e+15 ");
}

TEST(names_get_the_first_role_that_fits) {
    const char *cases[][2] = {{"scene-table.001", "body"},
                              {"..scene--table", "body"},
                              {"scene", "prop"},
                              {"enemy.a.b", "enemy"},
                              {"enemy-a-1-2", "enemy"},
                              {"enemy.a.1.2.3", "prop"},
                              {"player.", "player"},
                              {"player.001", "prop"},
                              {"navMesh", "navMesh"},
                              {"particle.a.1", "particle"},
                              {"particle", "prop"},
                              {"relic", "relic"},
                              {"", "prop"}};
    for (size_t i = 0; i < ST_COUNT(cases); i++)
        ck_assert_str_eq(st_role_names[st_name_parse(cases[i][0]).role], cases[i][1]);
}

TEST(renumbering_keeps_role_subject_and_time) {
    const char *cases[][2] = {
        {"scene.table", "scene-table.007"},           {"enemy.golem.20", "enemy.golem.20.007"},
        {"enemy.golem.20.001", "enemy.golem.20.007"}, {"enemy.golem", "enemy.golem_007"},
        {"particle.flame.1", "particle.flame.007"},   {"player", "player"}};
    for (size_t i = 0; i < ST_COUNT(cases); i++)
        ck_assert_str_eq(st_name_renumber(arena, cases[i][0], 7), cases[i][1]);
}

TEST(suggestions_are_near_and_not_ambiguous) {
    st_strings known = {.items = (const char *[]){"table", "door1", "door2"}, .count = 3};
    ck_assert_str_eq(st_nearest("Tabel", &known), "table");
    ck_assert_ptr_null(st_nearest("door3", &known));
    ck_assert_ptr_null(st_nearest("tower", &known));
}

// Of few letters, so that many words are near one another.
static const char *made_up_word(st_arena *arena, uint64_t *state) {
    char *word = ST_ARRAY(arena, char, 10);
    *state = st_hash(st_span_of("word"), *state);
    for (uint64_t i = 0, dice = *state / 10; i < *state % 10; i++, dice /= 6)
        word[i] = "abAc1\xC3"[dice % 6];
    return word;
}

TEST(a_dictionary_answers_as_a_look_at_every_word_does) {
    uint64_t state = 1;
    size_t answered = 0;
    for (size_t count = 0; count < 400; count += 1 + count / 8) {
        st_strings words = {0};
        while (words.count < count)
            ST_PUSH(arena, words, made_up_word(arena, &state));
        const st_dictionary *known = st_dictionary_of(arena, &words);
        for (int i = 0; i < 300; i++) {
            const char *typed = made_up_word(arena, &state), *nearest = st_nearest(typed, &words);
            st_case_match same = {0}, found = st_match_case(typed, known);
            ST_EACH (word, words)
                if (!strcasecmp(*word, typed))
                    same = (st_case_match){same.any ? same.any : *word, same.any ? NULL : *word};
            ck_assert_ptr_eq(st_look_up_nearest(typed, known), nearest);
            ck_assert(found.any == same.any && found.only == same.only);
            answered += nearest != NULL;
        }
    }
    ck_assert_uint_gt(answered, 1000);
}

TEST(text_stays_text) {
    st_text xml = {.arena = arena};
    st_text_xml(&xml, "ñ<&\">\n\x01\xFF");
    ck_assert_str_eq(xml.data, "ñ&lt;&amp;&quot;&gt;&#10;\xEF\xBF\xBD\xEF\xBF\xBD");
    ck_assert_str_eq(st_printable(arena, st_span_of("ñ\x1B\xC0\x80\xE2")), "ñ\\x1B\\xC0\\x80\\xE2");
}

TEST(paths_are_tidied) {
    const char *cases[][2] = {
        {"a/./b//../c/", "a/c"}, {"a/..", "."}, {"../../a", "../../a"}, {"/..", "/"}};
    for (size_t i = 0; i < ST_COUNT(cases); i++)
        ck_assert_str_eq(st_path_tidy(arena, cases[i][0]), cases[i][1]);
    ck_assert_str_eq(st_path_below("/a", "/a/b"), "b");
    ck_assert_ptr_null(st_path_below("/a", "/ab"));
}

TEST(shell_patterns_match_as_in_a_shell) {
    const char *matching[][2] = {{"*", ""},       {"a*c", "a/b/c"},  {"l0[1-3]_*", "l02_x"},
                                 {"[!a]?", "b."}, {"[]a]", "]"},     {"[a-]", "-"},
                                 {"\\*[", "*["},  {"*a*ab", "aaab"}, {"[[:digit:]x]", "7"}};
    const char *others[][2] = {{"", "a"},      {"?", ""},    {"a*c", "abd"},       {"[^a]", "a"},
                               {"[1-3]", "4"}, {"\\*", "a"}, {"[[:upper:]]", "a"}, {"A", "a"}};
    for (size_t i = 0; i < ST_COUNT(matching); i++)
        ck_assert_msg(st_glob_matches(matching[i][0], matching[i][1]), "%s", matching[i][0]);
    for (size_t i = 0; i < ST_COUNT(others); i++)
        ck_assert_msg(!st_glob_matches(others[i][0], others[i][1]), "%s", others[i][0]);
}

TEST(utf16_goes_there_and_back) {
    st_span text = st_span_of("a\xC3\xB1\xE2\x82\xAC\xF0\x9F\x8F\xB0");
    st_span little = {"a\0\xF1\0\xAC\x20\x3C\xD8\xF0\xDF", 10};
    ck_assert(st_span_equals(st_transcode(arena, text, "UTF-8", "UTF-16LE"), little));
    ck_assert(st_span_equals(st_transcode(arena, little, "UTF-16LE", "UTF-8"), text));
    st_span big = st_transcode(arena, text, "UTF-8", "UTF-16BE");
    ck_assert(big.data[1] == 'a' &&
              st_span_equals(st_transcode(arena, big, "UTF-16BE", "UTF-8"), text));
    for (size_t size = 7; size < little.size; size++)
        ck_assert_ptr_null(
            st_transcode(arena, (st_span){little.data, size}, "UTF-16LE", "UTF-8").data);
    ck_assert_ptr_null(st_transcode(arena, st_span_of("\xFF"), "UTF-8", "UTF-16LE").data);
}

typedef struct {
    int key, arrival;
} keyed;

static int compare_keys(const void *a, const void *b) {
    return ST_ORDER(((const keyed *)a)->key, ((const keyed *)b)->key);
}

TEST(sorting_keeps_the_order_of_equals) {
    ST_LIST(keyed) list = {0};
    for (int i = 0; i < 1001; i++)
        ST_PUSH(arena, list, (keyed){(int)random_between(0, 20), i});
    ST_SORT(list, compare_keys);
    for (const keyed *it = list.items; it < ST_LAST(list); it++)
        ck_assert(it[0].key < it[1].key ||
                  (it[0].key == it[1].key && it[0].arrival < it[1].arrival));
}
