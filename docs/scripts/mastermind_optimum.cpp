// Find the fewest guesses in which any player can win all 3^n games of Simplified Mastermind.
// It shares no code with the package. From the project's root:
//
//   g++ -std=c++20 -O3 -march=native -o optimum docs/scripts/mastermind_optimum.cpp
//   ./optimum 8 > mastermind/solver/strategies/8.json
//
// The totals go to the terminal, and an optimal strategy to standard output.
//
// The argument. A *group* is the secrets that fit the turns so far, and its *cost* is the least
// number of guesses, added up over its secrets, that wins them all. A guess costs one for each
// secret, plus the costs of the groups that it leaves. A group's cost is that of its best guess.
// The search works this out over all 3^n guesses, and passes a guess over for three reasons only.
//
// 1. It leaves the group whole. Dropping it from a strategy shortens every game.
// 2. A floor under its cost is no better than a guess already found. If no guess leaves more than
//    b groups, then none leaves more than b of a subset. So at most one secret is won by the first
//    guess, b by the second, b^2 by the third, and so on.
// 3. It is another guess in disguise. Reordering the positions, or renaming the colours at one
//    position, changes no feedback. If such a change keeps every past guess as it was, it keeps
//    the group too. So two guesses that it turns into each other cost the same.
//
// A strategy is optimal just when each of its guesses is a best one for its group. So a second
// search, over the best guesses alone, finds the shortest longest game of any optimal strategy.
// Groups are remembered whole, so nothing rests on two hashes being different.
// spec_tests/solvers/test_proofs.py compares the totals up to length 6 with the package's own.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

constexpr int MAX_LENGTH = 8, MAX_CODES = 6561;
constexpr int BLOCK = 256, WIDTH = (MAX_CODES / BLOCK + 1) * BLOCK;  // Whole blocks of guesses.
constexpr int UNLIMITED = 1 << 29;
constexpr size_t MOST_UNSTORED = 24;  // The package searches such a group on the spot.

using Code = char16_t;  // A list of colours, as a number in base 3.
using Group = u16string;  // Codes in order. A string, so that it can be a key.
using Past = vector<Code>;
using ByGuess = array<uint16_t, WIDTH>;

int length, codes;
uint8_t feedback[MAX_CODES][WIDTH];

// ---- The game ----

int colour(Code code, int position) {
  while (position--) code /= 3;
  return code % 3;
}

void fill_feedback() {
  for (int a = 0; a < codes; a++)
    for (int b = 0; b < codes; b++)
      for (int i = 0; i < length; i++) feedback[a][b] += colour(a, i) == colour(b, i);
}

// The groups that a guess leaves, by feedback. The secret that it wins is in none.
vector<Group> split(const Group& group, Code guess) {
  vector<Group> parts(length);
  for (Code secret : group)
    if (secret != guess) parts[feedback[guess][secret]] += secret;
  return parts;
}

Past extended(Past past, Code guess) {
  past.push_back(guess);
  return past;
}

// What is left of some guesses once colours lose their names and positions their order.
// A column has room for 31 guesses, and no game gets that far. Write a secret as a 0 or 1 for each
// colour at each position, which leaves it 2n free numbers. A feedback is a sum of those, and one
// that splits the group is no combination of the earlier sums. So it fixes one more, and after at
// most 2n = 16 such guesses only one secret is left. By reason 1, no other guess is made.
array<int64_t, MAX_LENGTH> shape(const Past& guesses) {
  array<int64_t, MAX_LENGTH> columns{};
  for (int i = 0; i < length; i++) {
    int name[3] = {}, names = 0;  // Colours are numbered as they first appear at this position.
    for (Code guess : guesses) {
      int& own = name[colour(guess, i)];
      if (!own) own = ++names;
      columns[i] = 4 * columns[i] + own;
    }
  }
  ranges::sort(columns);
  return columns;
}

// ---- Floors ----

// One look at every guess. Each innermost loop runs over guesses, which lets it be vectorised.
struct Survey {
  array<ByGuess, MAX_LENGTH> sizes{};  // Of the group that each feedback leaves.
  ByGuess floors;  // Under each guess's cost, by reason 2.

  explicit Survey(const Group& group) {
    for (size_t start = 0; start < group.size(); start += 255) tally(group.substr(start, 255));
    ByGuess parts{};
    for (const ByGuess& size : sizes)
      for (int g = 0; g < WIDTH; g++) parts[g] += size[g] > 0;
    const int branches = accumulate(parts.begin(), parts.end(), uint16_t(0), ranges::max);

    // At each later turn, all of a part's secrets pay but for the most that could be `won` by then.
    floors.fill(group.size());
    for (size_t won = 0; won < group.size(); won = won * branches + 1) charge_beyond(won);
  }

  // Bytes are the quickest to count in, so this takes no more than 255 secrets.
  void tally(const Group& secrets) {
    for (int first = 0; first < codes; first += BLOCK) {
      uint8_t counts[MAX_LENGTH][BLOCK] = {};
      for (Code secret : secrets)
        for (uint8_t matches = 0; matches < MAX_LENGTH; matches++)
          for (int g = 0; g < BLOCK; g++)
            counts[matches][g] += feedback[secret][first + g] == matches;
      for (int matches = 0; matches < length; matches++)
        for (int g = 0; g < BLOCK; g++) sizes[matches][first + g] += counts[matches][g];
    }
  }

  void charge_beyond(uint16_t won) {
    for (const ByGuess& size : sizes)
      for (int g = 0; g < WIDTH; g++) floors[g] += max(size[g], won) - won;
  }

  int lowest() const {
    return accumulate(floors.begin(), floors.begin() + codes, floors[0], ranges::min);
  }
};

// The guesses that might cost under `limit`, the most even splits first. Order only affects speed.
vector<pair<Code, int>> hopeful_guesses(const Group& group, const Past& past, int limit) {
  const Survey survey(group);
  set<array<int64_t, MAX_LENGTH>> shapes;
  multimap<double, pair<Code, int>> by_spread;
  for (Code guess = 0; guess < codes; guess++) {
    if (survey.floors[guess] >= limit) continue;
    double spread = group.find(guess) == Group::npos ? 0 : -0.5;
    size_t largest = 0;
    for (int matches = 0; matches < length; matches++) {
      const size_t size = survey.sizes[matches][guess];
      if (size > 1) spread += size * log(size);
      largest = max(largest, size);
    }
    if (largest < group.size() && shapes.insert(shape(extended(past, guess))).second)
      by_spread.insert({spread, {guess, survey.floors[guess]}});
  }
  vector<pair<Code, int>> guesses;
  for (const auto& [spread, guess_and_floor] : by_spread) guesses.push_back(guess_and_floor);
  return guesses;
}

// ---- The least total ----

struct Known {
  int floor;
  bool is_exact;
};

unordered_map<Group, Known> memory;

Known known(const Group& group) {
  if (group.size() <= 2) return {max(0, 2 * int(group.size()) - 1), true};  // Guess each in turn.
  auto [entry, is_new] = memory.try_emplace(group);
  if (is_new) entry->second = {Survey(group).lowest(), false};
  return entry->second;
}

// Both give the exact cost if that is under `limit`, and else a floor of at least `limit`.
int cost(const Group& group, const Past& past, int limit);

int cost_of_guess(const Group& group, const Past& past, Code guess, int limit) {
  vector<Group> parts = split(group, guess);
  ranges::sort(parts, {}, &Group::size);
  vector<int> floors;
  for (const Group& part : parts) floors.push_back(known(part).floor);
  int total = accumulate(floors.begin(), floors.end(), int(group.size()));
  for (int i = 0; i < length && total < limit; i++) {  // Trade each floor for the true cost.
    const int others = total - floors[i];
    total = others + cost(parts[i], extended(past, guess), limit - others);
  }
  return total;
}

int cost(const Group& group, const Past& past, int limit) {
  const auto [floor, is_exact] = known(group);
  if (is_exact || floor >= limit) return floor;
  int best = limit;
  for (auto [guess, own_floor] : hopeful_guesses(group, past, limit))
    if (max(floor, own_floor) < best) best = min(best, cost_of_guess(group, past, guess, best));
  memory[group] = {best, best < limit};
  return best;
}

// ---- The shortest longest game, among optimal strategies ----

struct Plan {
  int longest;
  Code guess;
};

Plan plan(const Group& group, const Past& past) {
  static map<Group, Plan> plans;
  if (group.size() <= 2) return {int(group.size()), group[0]};
  if (plans.contains(group)) return plans[group];
  const int least = cost(group, past, UNLIMITED);
  Plan best{UNLIMITED, 0};
  for (auto [guess, floor] : hopeful_guesses(group, past, least + 1)) {
    if (cost_of_guess(group, past, guess, least + 1) > least) continue;
    int longest = 1;
    for (const Group& part : split(group, guess))
      longest = max(longest, 1 + plan(part, extended(past, guess)).longest);
    if (longest < best.longest) best = {longest, guess};
  }
  return plans[group] = best;
}

// Play the plan on every secret. Count the games of each length, and note the guesses to store.
void play(const Group& group, const Past& past, const string& feedbacks, map<int, int>& games,
          map<string, string>& stored) {
  if (group.empty()) return;
  const Code guess = plan(group, past).guess;
  if (!past.empty() && group.size() > MOST_UNSTORED)
    for (int i = length - 1; i >= 0; i--) stored[feedbacks] += "RGB"[colour(guess, i)];
  if (group.find(guess) != Group::npos) games[past.size() + 1]++;
  const vector<Group> parts = split(group, guess);
  for (int matches = 0; matches < length; matches++)
    play(parts[matches], extended(past, guess), feedbacks + to_string(matches), games, stored);
}

int main(int count, char** arguments) {
  length = count == 2 ? atoi(arguments[1]) : 0;
  if (length < 2 || length > MAX_LENGTH) {
    cerr << "Give a length from 2 to " << MAX_LENGTH << ".\n";
    return 2;
  }
  codes = lround(pow(3, length));
  fill_feedback();
  Group all(codes, 0);
  iota(all.begin(), all.end(), 0);

  const Code opening = 0;  // All red. By reason 3, it stands for every opening.
  int least = codes, matches = 0;
  for (const Group& part : split(all, opening)) {
    const int own = cost(part, {opening}, UNLIMITED);
    least += own;
    cerr << "Feedback " << matches++ << ": " << part.size() << " secrets, " << part.size() + own
         << " guesses, longest game " << 1 + plan(part, {opening}).longest << "\n";
  }

  map<int, int> games;
  map<string, string> stored;
  play(all, {}, "", games, stored);
  int played = 0;
  for (auto [guesses, won] : games) played += guesses * won;
  cerr << "No strategy takes under " << least << " guesses. This one takes " << played
       << ", and its longest game " << games.rbegin()->first << ".\n";

  string separator = "\n";
  cout << "{";
  for (const auto& [feedbacks, guess] : stored) {
    cout << separator << '"' << feedbacks << "\": \"" << guess << '"';
    separator = ",\n";
  }
  cout << "\n}\n";
  return played != least;
}
