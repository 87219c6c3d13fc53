// Keeps a lifted piece under its pointer. Python hears only of the moves that might make it take a step.
const TRACKED_PLACES = 4; // For the pointer's speed.
let track = [];
let carried;

const within = (value, least, most) => Math.min(Math.max(value, least), most);

function place(x, y) {
  const [left, top, right, bottom] = carried.bounds;
  const [across, down] = [within(x, left, right) - carried.origin[0], within(y, top, bottom) - carried.origin[1]];
  // Setting this one property, in pixels, spares the browser from matching the element's rules again.
  carried.element.style.transform = `translate(${across}px,${down}px)`;
}

addEventListener("pointerdown", (event) => {
  if (event.isPrimary) track = [[event.clientX, event.clientY, event.timeStamp]];
});

Object.assign(gaiden, {
  // Despite `touch-action: none`, Chromium takes a flick for a fling, and spends the next tap on stopping it.
  keepTouches(element) {
    element.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
  },
  carry(element, json) {
    carried = { element, calm: [0, 0, -1], ...JSON.parse(json) };
    place(...track.at(-1));
  },
  calm(x, y, reach) {
    carried.calm = [x, y, reach];
  },
  // Python is given the event itself only if it has no use for the bare numbers.
  onPointerMove(numbers, whole) {
    addEventListener("pointermove", (event) => {
      const { pointerId, clientX: x, clientY: y, timeStamp: now } = event;
      if (event.isPrimary) track = [...track, [x, y, now]].slice(-TRACKED_PLACES);
      if (carried?.pointer === pointerId && carried.element.isConnected) {
        place(x, y);
        const [u, v, reach] = carried.calm;
        if (Math.abs(x - u) < reach && Math.abs(y - v) < reach) return;
      }
      const [u, v, then] = track[0] ?? [];
      const speed = (distance) => (now > then ? (1000 * distance) / (now - then) : 0);
      if (!numbers(pointerId, x, y, speed(x - u), speed(y - v))) whole(event);
    });
  },
});
