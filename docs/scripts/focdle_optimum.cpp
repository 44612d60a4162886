// Find the fewest guesses in which any player can win all 4,518 games of FoCdle at difficulty 7.
// It shares no code with the package, and lists the secrets for itself. From the project's root:
//
//   g++ -std=c++20 -O3 -march=native -o optimum docs/scripts/focdle_optimum.cpp
//   ./optimum
//
// The argument. A *group* is the secrets that fit the rows so far, and its *cost* is the least
// number of guesses, added up over its secrets, that wins them all. A guess costs one for each
// secret, plus the costs of the groups that it leaves. A group's cost is that of its best guess.
// The search works this out over all 15^7 strings, at every turn. Any other character would do
// no more than a 0, which is in no secret of this length. Four steps make that quick enough.
//
// 1. A guess asks yes-or-no questions. For each position: is this symbol here? For the k-th copy
//    of a symbol: has the secret k copies? The greens answer the first kind, and the number of a
//    symbol's tiles that are not grey answers the second. The answers also fix the row, as the
//    yellows go from left to right. So two secrets get one row just when they give the same
//    answers, and two guesses that ask the same questions split a group alike.
// 2. A group of m costs at least 2m - 1, as only one secret can be won at once. It costs that just
//    when it is *perfect*: one of its own secrets tells all the others apart. Otherwise it costs
//    at least 2m. A guess is given up as soon as these floors show that it cannot be the best.
// 3. So a guess that cannot win, and leaves p groups, costs at least m + 2m - p. The group's own
//    secrets are tried first, and after them only strings that leave enough groups.
// 4. A string is built by choosing a bag of seven symbols, and then placing them. A half-built
//    string is given every question that it might yet ask. If even those leave too few groups,
//    then so does each way to finish it.
//
// A guess that leaves the group whole is passed over too: dropping it shortens every game.
// spec_tests/solvers/test_proofs.py compares the search with brute force, on small groups.
// Groups and answers are compared whole, so nothing rests on two hashes being different.

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <vector>
using namespace std;

constexpr int LENGTH = 7, UNLIMITED = 1 << 29;
const string SYMBOLS = "123456789+-*%=0";
constexpr int BAGS = 116280;  // The ways to choose 7 of those, with repeats and in no order.
const string OPENING = "5-2+674";  // The one to beat. Any other would only take longer.

using Questions = unsigned __int128;  // A set, with a bit for each question.
using Group = vector<uint16_t>;  // Places in `secrets`, in order.

struct Secret {
  string text;
  Questions yes;  // The questions to which it answers yes.
};
vector<Secret> secrets;

// By symbol, and then position or earlier copies. 0 if every secret answers no.
Questions is_at[128][LENGTH], has_copy[128][LENGTH];

// ---- The game ----

int operate(int a, char op, int b) {
  return op == '+' ? a + b : op == '-' ? a - b : op == '*' ? a * b : a % b;
}

int evaluate(int a, char first, int b, char second, int c) {
  const auto is_tight = [](char op) { return op == '*' || op == '%'; };
  if (is_tight(second) && !is_tight(first)) return operate(a, first, operate(b, second, c));
  return operate(operate(a, first, b), second, c);
}

int earlier_copies(const string& text, int i) {
  return count(text.begin(), text.begin() + i, text[i]);
}

Questions questions(const string& text) {
  Questions asked = 0;
  for (int i = 0; i < LENGTH; i++)
    asked |= is_at[int(text[i])][i] | has_copy[int(text[i])][earlier_copies(text, i)];
  return asked;
}

// Seven places leave one digit for each value and for the result, and none of them may be 0.
void list_secrets() {
  vector<string> texts;
  for (char a = '1'; a <= '9'; a++)
    for (char first : string("+-*%"))
      for (char b = '1'; b <= '9'; b++)
        for (char second : string("+-*%"))
          for (char c = '1'; c <= '9'; c++)
            if (int r = evaluate(a - '0', first, b - '0', second, c - '0'); 1 <= r && r <= 9)
              texts.push_back({a, first, b, second, c, '=', char('0' + r)});
  int bits = 0;  // 90 in the end.
  for (const string& text : texts)
    for (int i = 0; i < LENGTH; i++)
      for (Questions* question :
           {&is_at[int(text[i])][i], &has_copy[int(text[i])][earlier_copies(text, i)]})
        if (!*question) *question = Questions(1) << bits++;
  for (const string& text : texts) secrets.push_back({text, questions(text)});
}

// ---- Splitting ----

// Numbers sets of answers 0, 1, 2, ... as it first meets them. A hash table that is quick to empty.
class Numbering {
 public:
  vector<Questions> met;

  size_t number(Questions answers) {
    size_t slot = (uint64_t(answers) + 12345 * uint64_t(answers >> 64)) * 0x9E3779B97F4A7C15 >> 49;
    while (slots[slot] && met[slots[slot] - 1] != answers) slot = (slot + 1) % slots.size();
    if (!slots[slot]) {
      met.push_back(answers);
      used.push_back(slot);
      slots[slot] = met.size();
    }
    return slots[slot] - 1;
  }

  void clear() {
    for (size_t slot : used) slots[slot] = 0;
    used.clear();
    met.clear();
  }

 private:
  array<uint16_t, 1 << 15> slots{};
  vector<size_t> used;
} numbering;

// The groups that a guess leaves, largest first. The secret that it wins is in none.
vector<Group> split(const Group& group, const string& guess) {
  const Questions asked = questions(guess);
  vector<Group> parts;
  numbering.clear();
  for (int x : group) {
    if (secrets[x].yes == asked) continue;
    const size_t part = numbering.number(secrets[x].yes & asked);
    if (part == parts.size()) parts.emplace_back().reserve(16);
    parts[part].push_back(x);
  }
  ranges::sort(parts, greater(), &Group::size);
  return parts;
}

// As a guess, a secret asks just the questions to which it answers yes.
bool is_perfect(const Group& group) {
  return group.size() <= 2 || ranges::any_of(group, [&](int guess) {
    numbering.clear();
    for (size_t i = 0; i < group.size(); i++)
      if (numbering.number(secrets[group[i]].yes & secrets[guess].yes) != i) return false;
    return true;
  });
}

// ---- The least total ----

// Both give the exact cost if that is under `limit`, and else a floor of at least `limit`.
int cost(const Group& group, int limit);

int cost_of_guess(const Group& group, const string& guess, int limit) {
  const vector<Group> parts = split(group, guess);
  if (parts[0].size() == group.size()) return limit;
  int total = group.size();
  for (const Group& part : parts) total += 2 * part.size() - 1;
  vector<const Group*> imperfect;
  for (const Group& part : parts)
    if (total < limit && !is_perfect(part)) {
      imperfect.push_back(&part);
      total++;
    }
  for (const Group* part : imperfect)
    if (total < limit) {  // Trade its floor for its true cost.
      const int others = total - 2 * part->size();
      total = others + cost(*part, limit - others);
    }
  return total;
}

// The search of all the secrets takes minutes, so it says how far it has got.
void show_progress(const Group& group, int done, int total, const string& things) {
  if (group.size() == secrets.size() && (done % 100 == 0 || done == total))
    cerr << "\rTried " << done << " of " << total << " " << things << (done == total ? "\n" : "");
}

// Steps 3 and 4: lowers `best` to the cost of the best string, if one beats it.
struct Strings {
  const Group& group;
  int best;
  Questions telling = 0;  // Those to which the group's secrets do not all give one answer.
  vector<Questions> answers = {};  // Each secret's.
  // What was asked so far, and what was left in the bag. Two strings that are alike in both split
  // the group alike, but one may win where the other cannot. It is still safe to try only the
  // first: a string that can win is one of the group's secrets, and each of those has been tried.
  set<pair<Questions, string>> tried = {};
  int bags = 0;  // That have been tried.

  int search() {
    for (int x : group) {
      answers.push_back(secrets[x].yes);
      telling |= secrets[x].yes ^ secrets[group[0]].yes;
    }
    fill_bag("", 0, 0);
    return best;
  }

  bool is_enough(int groups) const { return 3 * int(group.size()) - groups < best; }

  void fill_bag(const string& bag, size_t first_symbol, Questions asked) {
    if (!is_enough(group.size())) return;
    if (bag.size() == LENGTH) {
      tried.clear();
      place("", bag, asked & telling, answers);
      return show_progress(group, ++bags, BAGS, "bags of symbols");
    }
    for (size_t s = first_symbol; s < SYMBOLS.size(); s++) {
      const char symbol = SYMBOLS[s];
      fill_bag(bag + symbol, s, asked | has_copy[int(symbol)][ranges::count(bag, symbol)]);
    }
  }

  // `kinds` has one set of answers for each group that could be told apart a step ago.
  void place(const string& start, const string& bag, Questions asked,
             const vector<Questions>& kinds) {
    if (!tried.insert({asked, bag}).second) return;
    Questions possible = asked;
    for (int i = start.size(); i < LENGTH; i++)
      for (char symbol : bag) possible |= is_at[int(symbol)][i];
    numbering.clear();
    for (Questions kind : kinds) numbering.number(kind & possible);
    if (!is_enough(numbering.met.size())) return;
    if (bag.size() == 1) {
      best = min(best, cost_of_guess(group, start + bag, best));
      return;
    }
    const vector<Questions> fewer = numbering.met;
    for (size_t k = 0; k < bag.size(); k++) {
      const Questions question = is_at[int(bag[k])][start.size()] & telling;
      place(start + bag[k], string(bag).erase(k, 1), asked | question, fewer);
    }
  }
};

// The group must not be perfect.
int cost(const Group& group, int limit) {
  struct Known {
    int floor = 0;
    bool is_exact = false;
  };
  static map<Group, Known> memory;
  Known& known = memory[group];
  if (known.is_exact || known.floor >= limit) return known.floor;
  int best = limit;
  for (int x : group) {
    best = min(best, cost_of_guess(group, secrets[x].text, best));
    show_progress(group, x + 1, group.size(), "secrets");
  }
  best = Strings{group, best}.search();
  known = {best, best < limit};
  return best;
}

int main() {
  list_secrets();
  Group all(secrets.size());
  iota(all.begin(), all.end(), 0);
  const int to_beat = cost_of_guess(all, OPENING, UNLIMITED);
  cout << "At best, " << OPENING << " wins all " << all.size() << " games in " << to_beat
       << " guesses." << endl;
  const int least = cost(all, to_beat);
  cout << "No strategy takes under " << least << " guesses." << endl;
}
