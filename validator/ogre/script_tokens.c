#include "ogre/script_tokens.h"

static char advance(st_tokens *tokens) {
    if (!tokens->rest.size)
        return '\0';
    char passed = *tokens->rest.data++;
    tokens->rest.size--;
    if (passed == '\n')
        tokens->place = (st_place){tokens->place.line + 1, 1};
    else
        tokens->place.column += ((unsigned char)passed & 0xC0) != 0x80;
    return passed;
}

static void skip_to(st_tokens *tokens, const char *text) {
    while (tokens->rest.size && !st_span_starts_with(tokens->rest, text))
        advance(tokens);
}

// Any other control character is part of a word.
static bool is_space(char character) {
    return character == ' ' || character == '\t' || character == '\r';
}

static st_token_kind kind_of(char character) {
    return character == '\n'  ? ST_TOKEN_LINE_END
           : character == '{' ? ST_TOKEN_OPEN
           : character == '}' ? ST_TOKEN_CLOSE
           : character == ':' ? ST_TOKEN_COLON
                              : ST_TOKEN_WORD;
}

static void skip_spaces_and_comments(st_tokens *tokens) {
    while (tokens->rest.size) {
        if (is_space(*tokens->rest.data)) {
            advance(tokens);
        } else if (st_span_starts_with(tokens->rest, "//")) {
            skip_to(tokens, "\n");
        } else if (st_span_starts_with(tokens->rest, "/*")) {
            skip_to(tokens, "*/");
            advance(tokens);
            advance(tokens);
        } else {
            return;
        }
        tokens->is_after_word = false;
    }
}

static void finish_quotation(st_tokens *tokens, st_token *token) {
    *token = (st_token){.kind = ST_TOKEN_OPEN_QUOTE,
                        .text = {tokens->rest.data, 0},
                        .place = token->place,
                        .is_quoted = true};
    for (char before = '"'; tokens->rest.size; token->text.size++) {
        char next = advance(tokens);
        if (next == '"' && before != '\\') {
            token->kind = ST_TOKEN_WORD;
            return;
        }
        before = next;
    }
}

// A brace or colon ends a word, but may also start one: "{quota" opens no block.
static void finish_word(st_tokens *tokens, st_token *token) {
    while (tokens->rest.size && !is_space(*tokens->rest.data) &&
           kind_of(*tokens->rest.data) == ST_TOKEN_WORD) {
        advance(tokens);
        token->text.size++;
        token->kind = ST_TOKEN_WORD;
    }
    tokens->is_after_word = true;
}

st_token st_next_token(st_tokens *tokens) {
    skip_spaces_and_comments(tokens);
    if (!tokens->rest.size)
        return (st_token){.kind = ST_TOKEN_END, .place = tokens->place};
    st_token token = {.kind = kind_of(*tokens->rest.data),
                      .text = {tokens->rest.data, 1},
                      .place = tokens->place};
    bool ends_a_word = tokens->is_after_word;
    tokens->is_after_word = false;
    if (advance(tokens) == '"')
        finish_quotation(tokens, &token);
    else if (token.kind != ST_TOKEN_LINE_END && !ends_a_word)
        finish_word(tokens, &token);
    return token;
}
