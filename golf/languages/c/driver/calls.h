/* What the code that calls an entry needs. It is compiled with the entry, under the entry's macros,
   so it includes no header, and every name has a prefix. */

/* The size, sort and sign are those of the items at the bottom of its pointers. */
struct golf_type {
    long golf_size, golf_is_real, golf_is_signed, golf_is_text, golf_depth;
};

#define GOLF_CLASS(value) __builtin_classify_type(value)
#define GOLF_TYPE(item, is_text, depth) \
    (struct golf_type){sizeof(item), GOLF_CLASS((item)0) == 8, (item)-1 < (item)0, is_text, depth}
#define GOLF_PUBLIC __attribute__((__externally_visible__))
#define GOLF_NOTHING (struct golf_type){0}

/* A macro has no declared result. A pointer is taken for a string, and no value becomes NULL. */
#define GOLF_VALUE(code)                                                         \
    __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(code), void), \
                          ((code), (void *)0), (code))
#define GOLF_TYPE_OF(value) \
    (GOLF_CLASS(value) == 5 ? GOLF_TYPE(char, 1, 1) : GOLF_TYPE(__typeof__(value), 0, 0))

/* answers.c */
extern long golf_junk;
void golf_begin(const char *);
void golf_choose_junk(const char *);
void golf_dirty_stack(void);
void golf_answer(const void *, struct golf_type, long, const char *);

/* functions.c */
struct golf_caller {
    const char *golf_types;
    void (*golf_call)(void);
};
void golf_read(long, void *, struct golf_type, long);
void golf_buffer(long, void *, struct golf_type, long, long);
long golf_length(long, long);
void golf_return(const void *, struct golf_type, long);
