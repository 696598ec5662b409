#[allow(unused)]
fn main() {
{code}
golf::serve({count}, move |golf_given, golf_watched| {
    use golf::Lazy;
    {keeping}
    let golf_answer = golf::Returned({function}({arguments})).json();
    {watching}
    Some(golf_answer)
});
}

#[allow(dead_code)]
mod golf {
    use std::io::BufRead;
    pub enum Value { Word(String), Text(String), List(Vec<Value>) }
    use self::Value::*;

    fn parsed(rest: &mut std::iter::Peekable<std::str::Chars>) -> Option<Value> {
        let mut text = String::new();
        match rest.next()? {
            ',' | ' ' => parsed(rest),
            ']' => None,
            '[' => Some(List(std::iter::from_fn(|| parsed(rest)).collect())),
            '"' => loop {
                text.push(match rest.next()? {
                    '"' => return Some(Text(text)),
                    '\\' => {
                        let digits: String = rest.skip(1).take(4).collect(); // after a u
                        u8::from_str_radix(&digits, 16).ok()? as char
                    }
                    other => other,
                })
            },
            first => {
                text.push(first);
                while !",]".contains(*rest.peek()?) { text.push(rest.next()?) }
                Some(Word(text))
            }
        }
    }

    pub trait Given: Sized { fn of(value: &Value) -> Option<Self>; }
    pub trait Answer { fn json(self) -> String; }

    macro_rules! scalars { ($($sort:ty)*) => { $(
        impl Given for $sort {
            fn of(value: &Value) -> Option<Self> {
                if let Word(word) = value { word.parse().ok() } else { None }
            }
        }
        impl Answer for $sort {
            fn json(self) -> String { format!("{:?}", self).replace("inf", "Infinity") }
        }
    )* } }
    scalars!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool);

    impl Given for String {
        fn of(value: &Value) -> Option<Self> {
            if let Text(text) = value { Some(text.clone()) } else { None }
        }
    }
    impl Given for char {
        fn of(value: &Value) -> Option<Self> { String::of(value)?.parse().ok() }
    }
    impl<T: Given> Given for Vec<T> {
        fn of(value: &Value) -> Option<Self> {
            if let List(items) = value { items.iter().map(T::of).collect() } else { None }
        }
    }
    impl<'a> Given for &'a str {
        fn of(value: &Value) -> Option<Self> { Some(<&String>::of(value)?) }
    }
    impl<'a, T: Given> Given for &'a [T] {
        fn of(value: &Value) -> Option<Self> { Some(<&Vec<T>>::of(value)?) }
    }
    impl<'a, T: Given> Given for &'a mut [T] {
        fn of(value: &Value) -> Option<Self> { Some(<&mut Vec<T>>::of(value)?) }
    }
    impl<'a, T: Given> Given for &'a T {
        fn of(value: &Value) -> Option<Self> { Some(<&mut T>::of(value)?) }
    }
    impl<'a, T: Given> Given for &'a mut T {
        fn of(value: &Value) -> Option<Self> { Some(Box::leak(Box::new(T::of(value)?))) }
    }

    fn escaped(character: char) -> String {
        if character < ' ' || character == '"' || character == '\\' {
            return format!("\\u{:04x}", character as u8);
        }
        character.to_string()
    }
    impl Answer for () {
        fn json(self) -> String { "null".into() }
    }
    impl Answer for char {
        fn json(self) -> String { self.to_string().json() }
    }
    impl<'a> Answer for &'a str {
        fn json(self) -> String { self.to_string().json() }
    }
    impl Answer for String {
        fn json(self) -> String { format!("\"{}\"", self.chars().map(escaped).collect::<String>()) }
    }
    impl<T: Answer> Answer for Vec<T> {
        fn json(self) -> String {
            let items: Vec<_> = self.into_iter().map(T::json).collect();
            format!("[{}]", items.join(", "))
        }
    }
    impl<'a, T: Answer + Clone> Answer for &'a [T] {
        fn json(self) -> String { self.to_vec().json() }
    }
    impl<'a, T: Answer + Clone> Answer for &'a T {
        fn json(self) -> String { self.clone().json() }
    }
    impl<T: Answer> Answer for Option<T> {
        fn json(self) -> String { self.map_or("null".into(), T::json) }
    }
    impl<A: Answer, B: Answer> Answer for (A, B) {
        fn json(self) -> String { format!("[{}, {}]", self.0.json(), self.1.json()) }
    }

    // What is no Answer itself may be an iterator.
    pub struct Returned<T>(pub T);
    impl<T: Answer> Returned<T> {
        pub fn json(self) -> String { self.0.json() }
    }
    pub trait Lazy { fn json(self) -> String; }
    impl<I: Iterator> Lazy for Returned<I> where I::Item: Answer {
        fn json(self) -> String { self.0.collect::<Vec<_>>().json() }
    }

    // An argument is never freed, so it can be looked at once the function has changed it.
    pub fn lent<'a, T: ?Sized>(argument: &'a mut T, kept: &mut Option<*const T>) -> &'a mut T {
        *kept = Some(argument);
        argument
    }
    pub fn kept<T: ?Sized + 'static>(argument: *const T) -> String where &'static T: Answer {
        unsafe { &*argument }.json()
    }

    fn message(panic: Box<dyn std::any::Any + Send>) -> String {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let fixed = panic.downcast_ref::<&str>().cloned();
        formatted.or(fixed).unwrap_or("it panicked").replace('\n', " ")
    }

    pub fn serve<F: Fn(&[Value], i32) -> Option<String>>(count: usize, call: F) {
        for line in std::io::BufReader::new(std::io::stdin()).lines() {
            let line = line.unwrap();
            let (label, text) = line.split_at(line.find('\t').unwrap());
            let calling = || {
                let watched: i32 = text.rsplit(' ').next()?.parse().ok()?;
                match parsed(&mut text[1..].chars().peekable())? {
                    List(ref given) if given.len() == count => call(given, watched),
                    _ => None,
                }
            };
            let answer = match std::panic::catch_unwind(std::panic::AssertUnwindSafe(calling)) {
                Ok(Some(json)) => json,
                Ok(None) => "misfit: it takes other arguments".into(),
                Err(panic) => format!("error: {}", message(panic)),
            };
            println!("{}{}", label, answer);
        }
    }
}
