// A prime sieve on lazy streams: memoised thunks, stored in the heap and kept for a long time.
mod peer;
use std::{cell::RefCell, rc::Rc};

type Stream = Rc<(i64, Thunk)>;
type Thunk = Rc<dyn Fn() -> Link>;
#[derive(Clone)]
struct Link(Stream);
#[derive(Clone)]
enum State {
    Waiting(Thunk),
    Ready(Link),
}

fn more(head: i64, compute: Thunk) -> Link {
    let state = Rc::new(RefCell::new(State::Waiting(compute)));
    Link(Rc::new((head, Rc::new(move || {
        let current = state.borrow().clone();
        match current {
            State::Ready(stream) => stream,
            State::Waiting(f) => {
                let stream = f();
                *state.borrow_mut() = State::Ready(stream.clone());
                stream
            }
        }
    }))))
}

fn from(n: i64) -> Link {
    more(n, Rc::new(move || from(n + 1)))
}

fn filter(mut stream: Link, keep: Rc<dyn Fn(i64) -> bool>) -> Link {
    while !keep(stream.0.0) {
        stream = stream.0.1();
    }
    let tail = stream.0.1.clone();
    more(stream.0.0, Rc::new(move || filter(tail(), keep.clone())))
}

fn sieve(stream: Link) -> Link {
    let (prime, tail) = (*stream.0).clone();
    more(prime, Rc::new(move || sieve(filter(tail(), Rc::new(move |n| n % prime != 0)))))
}

fn main() {
    let mut sum = 0;
    for i in 0..peer::size(50) {
        sum += (0..300 + i % 7).fold(sieve(from(2)), |stream, _| stream.0.1()).0.0;
    }
    println!("{sum}");
}
