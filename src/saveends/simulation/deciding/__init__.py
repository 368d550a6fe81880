"""How a simulated creature decides what to do: it tries each move, and weighs what comes of it."""
