/** The peer: boardgame.io as it comes, in memory, with the least game that is a dice race. */

process.env.NODE_ENV = "production";
const { Server } = require("boardgame.io/server");

const [port, goal] = process.argv.slice(2).map(Number);

const race = {
  name: "race",
  setup: ({ ctx }) => ({ squares: Array(ctx.numPlayers).fill(0) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    roll: ({ G, playerID, random }) => {
      G.squares[playerID] += random.D6();
    },
  },
  endIf: ({ G }) => G.squares.some((square) => square >= goal),
};

Server({ games: [race], origins: [] }).run({ port: { port, host: "127.0.0.1" } });
