from reference.bust import bust_count
lambda s:bust_count(*s)