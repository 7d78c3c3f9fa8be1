// Merge sort under comparers that are put together from key functions.
#include "peer.h"
#include <vector>

struct Person {
  long age, height, id;
};

static auto by(auto key) {
  return [=](Person* a, Person* b) { return key(a) - key(b); };
}
static auto descending(auto compare) {
  return [=](Person* a, Person* b) { return compare(b, a); };
}
static auto then(auto first, auto second) {
  return [=](Person* a, Person* b) {
    long order = first(a, b);
    return order != 0 ? order : second(a, b);
  };
}

static void sort(std::vector<Person*>& people, auto compare) {
  std::vector<Person*> buffer(people.size(), people[0]);
  auto split = [items = people.data(), spare = buffer.data(), compare](auto& split, long low, long high) -> void {
    if (high - low < 2) return;
    long middle = (low + high) / 2;
    split(split, low, middle);
    split(split, middle, high);
    long left = low, right = middle;
    for (long i = low; i < high; i++) {
      if (right == high || (left < middle && compare(items[left], items[right]) <= 0))
        spare[i] = items[left++];
      else
        spare[i] = items[right++];
    }
    for (long i = low; i < high; i++) items[i] = spare[i];
  };
  split(split, 0, people.size());
}

int main(int argc, char** argv) {
  long size = arg(argc, argv, 0, 600), seed = 1, sum = 0;
  auto random = [&](long bound) {
    seed = (seed * 75 + 74) % 65537;
    return seed % bound;
  };
  std::vector<Person*> people;
  for (long i = 0; i < 2000; i++) people.push_back(make(Person{random(90), random(60), i}));
  auto height = [](Person* p) { return p->height; };
  for (long round = 0; round < size; round++) {
    long pivot = round % 90;
    sort(people, then(by([=](Person* p) { return (p->age + pivot) % 90; }), descending(by(height))));
    sum = (sum * 31 + people[round % people.size()]->id) & 0xfffff;
    sort(people, then(by(height), by([=](Person* p) { return p->id ^ round; })));
    sum = (sum * 31 + people[round % people.size()]->id) & 0xfffff;
  }
  print(sum);
}
