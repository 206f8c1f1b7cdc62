// Runs inside the card table. It plays a match between people to its end over HTTP, and after every action compares
// all that the page shows with the view. It returns the first difference, and the marks that it met on the way.
async (id, tokens, seed) => {
  // The page is told that its tab is hidden, where it does not wait for animations.
  Object.defineProperty(document, "hidden", { value: true });
  const { match } = await import(new URL("match.js", document.querySelector("script[type=module]").src));
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const text = (selector, within = document) => within.querySelector(selector).textContent;
  const call = async (seat, route = "", body) => {
    const headers = { Authorization: `Bearer ${tokens[seat - 1]}` };
    const response = await fetch(`/api/matches/${id}${route}`, { headers, method: body ? "POST" : "GET", body });
    return response.json();
  };

  const markOf = (icon) => icon.src.match(/([\w-]+)\.svg/)[1] + icon.parentElement.textContent;
  const unitOnScreen = (unit) => {
    const [column, row] = ["--column", "--row"].map((name) => unit.style.getPropertyValue(name));
    const at = String.fromCharCode(96 + Number(column)) + row;
    const marks = all(".marks img", unit)
      .map(markOf)
      .filter((mark) => mark !== "deathwatch");
    const label = document.querySelector(`#tile-${at}`).ariaLabel;
    const artifact = label.match(/, ([^,]+), \d+ charges/)?.[1];
    const { seat, card } = unit.dataset;
    const looks = [unit.classList.contains("stunned"), unit.querySelector(".health").dataset.state === "damaged"];
    return [at, seat, card, text(".attack", unit), text(".health", unit), marks.sort(), artifact, looks].join(" ");
  };
  const unitInView = ({ at, owner, card, attack, health, maxHealth, keywords, stunned, charges, artifact }) => {
    const marks = [...keywords, ...(stunned ? ["stunned"] : []), ...(charges ? [`charges${charges}`] : [])];
    return [
      at,
      owner,
      card,
      attack,
      health,
      marks.sort(),
      match().cards.get(artifact)?.name,
      [stunned, health < maxHealth],
    ].join(" ");
  };
  const onScreen = () => [
    all(".unit").map(unitOnScreen).sort(),
    all(".player-panel").map((panel) =>
      [".life .badge", ".mana b", ".in-hand b", ".in-deck b"].map((part) => text(part, panel)),
    ),
    all("#hand .name").map((name) => name.textContent),
    all(".slot.playable").map((slot) => slot.dataset.slot),
    all(".tile.ready")
      .map((tile) => tile.dataset.tile)
      .sort(),
    text("#round"),
    text("#turn"),
  ];
  const sources = (legal, verbs) =>
    [...new Set(legal.filter((action) => verbs.test(action)).map((action) => action.split(" ")[1]))].sort();
  const inView = ({ units, players, legal, round, turn, status }) => [
    units.map(unitInView).sort(),
    players.map((player) => [player.health, player.mana, player.handCount, player.deckCount].map(String)),
    players[0].hand.map((card) => match().cards.get(card).name),
    sources(legal, /^play/),
    sources(legal, /^(move|attack)/),
    `Round ${round}`,
    status === "over" ? "Game over" : ["Your turn", "Enemy turn"][turn - 1],
  ];

  const met = new Set();
  let random = seed;
  // The last action's answer, under the seat that took it. It has that seat's view, which need not be asked for again.
  let answers = {};
  const answerFor = (seat) => answers[seat] ?? call(seat);
  for (;;) {
    const { seq, view } = await answerFor(1);
    const wanted = JSON.stringify(inView(view));
    for (const giveUp = performance.now() + 20_000; JSON.stringify(onScreen()) !== wanted; ) {
      if (performance.now() > giveUp)
        return [`after action ${seq} it shows ${JSON.stringify(onScreen())}, and not ${wanted}`];
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
    for (const unit of view.units) met.add(unit.stunned && "a stun").add(unit.charges > 0 && "an artifact");
    if (view.status === "over") return ["", ...[...met].filter(Boolean)];
    const { legal } = view.turn === 1 ? view : (await answerFor(2)).view;
    const lively = legal.filter((action) => /^(play|place|attack)/.test(action));
    random = (random * 48271) % 2147483647;
    const choices = lively.length > 0 ? lively : random % 3 === 0 ? ["end"] : legal;
    const action = choices[(random >> 8) % choices.length];
    answers = { [view.turn]: await call(view.turn, "/actions", JSON.stringify({ seq, action })) };
  }
};
