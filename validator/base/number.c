#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

// Returns where the digits end.
static const char *add_digits(const char *at, const char *end, int64_t *digits) {
    for (unsigned digit; at < end && (digit = (unsigned char)*at - (unsigned)'0') < 10; at++)
        *digits = *digits * 10 + digit;
    return at;
}

// Clinger's fast path: up to 15 digits and a power of ten are both exact in a double, so one
// division gives what strtod would, at a fifth of the cost.
static bool parse_plain(st_span span, float *value) {
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (span.size == 0 || span.size >= ST_COUNT(powers))
        return false;
    const char *end = span.data + span.size;
    bool negative = span.data[0] == '-';
    int64_t digits = 0;
    const char *dot = add_digits(span.data + negative, end, &digits);
    if (dot < end && (*dot != '.' || add_digits(dot + 1, end, &digits) < end))
        return false;
    double magnitude = (double)digits / powers[dot < end ? end - dot - 1 : 0];
    *value = (float)(negative ? -magnitude : magnitude);
    return span.size > (size_t)negative + (dot < end);
}

bool st_parse_number(st_span span, float *value) {
    if (parse_plain(span, value))
        return true;
    char copy[128] = "", *end;
    *value = 0;
    if (!span.size || span.size >= sizeof copy)
        return false;
    memcpy(copy, span.data, span.size);
    double parsed = strtod(copy, &end);
    bool in_range = fabs(parsed) <= FLT_MAX;
    *value = in_range || isnan(parsed) ? (float)parsed : INFINITY;
    return in_range && end > copy && st_is_blank(st_span_of(end)) && !strpbrk(copy, "xX");
}

void st_text_number(st_text *text, double value) {
    bool fits_six_decimals = fabs(value) < 1e12;
    if (!fits_six_decimals) {
        st_text_format(text, "%.9g", value);
        return;
    }
    char digits[24], *end = digits + sizeof digits, *at = end;
    long long millionths = llround(fabs(value) * 1e6);
    bool negative = value < 0 && millionths;
    bool is_whole = millionths % 1000000 == 0;
    millionths /= is_whole ? 1000000 : 1;
    for (int place = is_whole ? 0 : -6; place <= 0 || millionths; place++, millionths /= 10) {
        if (place == 0 && at < end)
            *--at = '.';
        if (place >= 0 || at < end || millionths % 10)
            *--at = (char)('0' + millionths % 10);
    }
    if (negative)
        *--at = '-';
    st_text_bytes(text, at, (size_t)(end - at));
}
