// An event bus: handlers of several kinds sit in a table and update the state of the scope that subscribed them.
mod peer;
use std::{cell::Cell, rc::Rc};

type Handler = Rc<dyn Fn(i64)>;

struct Bus {
    handlers: Vec<Handler>,
    count: usize,
}

impl Bus {
    fn subscribe(&mut self, handler: Handler) {
        self.handlers[self.count] = handler;
        self.count += 1;
    }
    fn publish(&self, event: i64) {
        for handler in &self.handlers[..self.count] {
            handler(event);
        }
    }
}

fn only(test: Rc<dyn Fn(i64) -> bool>, handler: Handler) -> Handler {
    Rc::new(move |event| if test(event) { handler(event) })
}

fn visit(bus: &mut Bus, limit: i64) -> i64 {
    let (total, highest, seen) = (Rc::new(Cell::new(0)), Rc::new(Cell::new(0)), Rc::new(Cell::new(0)));
    bus.count = 0;
    let (t, h, s) = (total.clone(), highest.clone(), seen.clone());
    bus.subscribe(Rc::new(move |event| t.set(t.get() + event)));
    bus.subscribe(Rc::new(move |event| if event > h.get() { h.set(event) }));
    bus.subscribe(only(Rc::new(move |event| event > limit), Rc::new(move |_| s.set(s.get() + 1))));
    for bit in 0..3 {
        let (t, s) = (total.clone(), seen.clone());
        bus.subscribe(only(Rc::new(move |event| (event >> bit) & 1 == 1), Rc::new(move |_| t.set(t.get() + bit + s.get()))));
    }
    for i in 0..8 {
        bus.publish((limit * 13 + i * 29) & 255);
    }
    total.get() + highest.get()
}

fn main() {
    let mut bus = Bus { handlers: vec![Rc::new(|_| ()) as Handler; 8], count: 0 };
    let mut sum = 0;
    for i in 0..peer::size(1_500_000) {
        sum = (sum + visit(&mut bus, i & 255)) & 0xfffff;
    }
    println!("{sum}");
}
