// Objects, closures, strings, sorting and arithmetic.
var seed = Number(scriptArgs[1]), sum = 0;
function random(n) { seed = seed * 16807 % 2147483647; return seed % n; }
function Node(key) { this.key = key; this.left = this.right = null; }
Node.prototype.insert = function (key) {
  var side = key < this.key ? "left" : "right";
  if (this[side]) this[side].insert(key); else this[side] = new Node(key);
};
Node.prototype.each = function (visit) {
  if (this.left) this.left.each(visit);
  visit(this.key);
  if (this.right) this.right.each(visit);
};
for (var round = Number(scriptArgs[0]); round--;) {
  var tree = new Node(5000), words = [], counts = {}, i;
  for (i = 0; i < 3000; i++) tree.insert(random(10000));
  tree.each(function (key) { words.push("w" + (key % 400).toString(16)); });
  words.forEach(function (word) { counts[word] = (counts[word] || 0) + 1; });
  sum += JSON.stringify(counts).replace(/w[a-f]+/g, "x").length;
  sum += Object.keys(counts).sort(function (a, b) { return counts[a] - counts[b] || (a < b ? -1 : 1); })[7].length;
  for (i = 0; i < 30000; i++) sum = (sum + (i * i ^ i >> 3) % 97) % 1000003;
}
print(sum);
