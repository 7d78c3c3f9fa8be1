// Query operators in the manner of LINQ. A sequence is a function that feeds its items to a sink.
mod peer;
use std::{cell::Cell, rc::Rc};

type Func<T> = Rc<dyn Fn(i64) -> T>;
type Sequence = Rc<dyn Fn(Func<()>)>;

fn range(low: i64, high: i64) -> Sequence {
    Rc::new(move |sink| (low..high).for_each(|i| sink(i)))
}
fn filter(source: Sequence, keep: Func<bool>) -> Sequence {
    Rc::new(move |sink| {
        let keep = keep.clone();
        source(Rc::new(move |x| if keep(x) { sink(x) }))
    })
}
fn select(source: Sequence, f: Func<i64>) -> Sequence {
    Rc::new(move |sink| {
        let f = f.clone();
        source(Rc::new(move |x| sink(f(x))))
    })
}
fn select_many(source: Sequence, f: Func<Sequence>) -> Sequence {
    Rc::new(move |sink| {
        let f = f.clone();
        source(Rc::new(move |x| f(x)(sink.clone())))
    })
}

fn aggregate(source: Sequence, seed: i64, f: Rc<dyn Fn(i64, i64) -> i64>) -> i64 {
    let total = Rc::new(Cell::new(seed));
    let inner = total.clone();
    source(Rc::new(move |x| inner.set(f(inner.get(), x))));
    total.get()
}

fn query(limit: i64, salt: i64) -> i64 {
    let pairs = select_many(range(0, limit), Rc::new(move |x| select(range(0, x & 7), Rc::new(move |y| x * y + salt))));
    let items = select(filter(pairs, Rc::new(|x| x % 3 != 0)), Rc::new(move |x| x ^ salt));
    aggregate(items, 0, Rc::new(|sum, x| (sum + x) & 0xfffff))
}

fn main() {
    let mut sum = 0;
    for i in 0..peer::size(80_000) {
        sum = (sum * 31 + query(64 + (i & 31), sum & 1023)) % 1_000_003;
    }
    println!("{sum}");
}
