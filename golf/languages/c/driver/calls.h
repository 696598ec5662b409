/* What the code that calls an entry needs. It is compiled with the entry, under the entry's macros,
   so it includes no header, every name has a prefix, and parameters are named only in comments. */

/* A type at run time. All but the depth describe the items at the bottom of its pointers. */
struct golf_type {
    long golf_size, golf_is_real, golf_is_signed, golf_is_text, golf_depth;
};

/* The numbers are those that gcc gives to its classes of type. */
#define GOLF_IS_POINTER(value) (__builtin_classify_type(value) == 5)
#define GOLF_IS_REAL(value) (__builtin_classify_type(value) == 8)

#define GOLF_TYPE(item, is_text, depth) \
    (struct golf_type){sizeof(item), GOLF_IS_REAL((item)0), (item)-1 < (item)0, is_text, depth}
#define GOLF_NOTHING (struct golf_type){0}
#define GOLF_UNCOUNTED (-1) /* in place of a count, where any array ends at its first zero */
#define GOLF_PUBLIC __attribute__((__externally_visible__))

/* A macro has no declared result. A pointer is taken for a string, and no value becomes NULL. */
#define GOLF_VALUE(code)                                                        \
    __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(code), void), \
                          ((code), (void *)0), (code))
#define GOLF_TYPE_OF(value) \
    (GOLF_IS_POINTER(value) ? GOLF_TYPE(char, 1, 1) : GOLF_TYPE(__typeof__(value), 0, 0))

/* In answers.c */
extern long golf_junk;
void golf_begin(const char * /* mark */);
void golf_choose_junk(const char * /* json */);
void golf_dirty_stack(void);
void golf_answer(const void * /* place */, struct golf_type, long /* count */,
                 const char * /* shape */);

/* In functions.c */
struct golf_caller {
    const char *golf_types;
    void (*golf_call)(void);
};
void golf_read(long /* position */, void * /* variable */, struct golf_type, long /* end */);
void golf_buffer(long /* position */, void * /* variable */, struct golf_type, long /* count */,
                 long /* is_one_number */);
long golf_length(long /* position */, long /* is_of_rows */);
void golf_return(const void * /* result */, struct golf_type, long /* count */);
