// Cuts a script into tokens where Ogre 1.7 does.
#pragma once

#include "files/document.h"

typedef enum {
    ST_TOKEN_END,
    ST_TOKEN_WORD, // or a quotation, without its quotes
    ST_TOKEN_LINE_END,
    ST_TOKEN_OPEN,
    ST_TOKEN_CLOSE,
    ST_TOKEN_COLON,
    ST_TOKEN_OPEN_QUOTE, // it runs to the end of the script
} st_token_kind;

typedef struct {
    st_token_kind kind;
    st_span text;
    st_place place;
    bool is_quoted;
} st_token;

typedef struct {
    st_span rest;
    st_place place;
    bool is_after_word;
} st_tokens;

static inline st_tokens st_tokens_of(st_span text) {
    return (st_tokens){.rest = text, .place = {1, 1}};
}

st_token st_next_token(st_tokens *tokens);
