// Runs in the page under test.

/** An element's box, if it is at rest with nothing over its centre. */
export async function boxOf(selector) {
  const element = document.querySelector(selector);
  if (!element || document.readyState !== "complete") return null;
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  const before = JSON.stringify(element.getBoundingClientRect());
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const box = element.getBoundingClientRect();
  const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return JSON.stringify(box) === before && element.contains(onTop) ? box.toJSON() : null;
}

/** The number of pixels in a box of a screenshot that differ sharply from the one to their left. */
export async function edgesIn(png, { x, y, width, height }) {
  const bytes = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes], { type: "image/png" }));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  context.drawImage(image, -Math.round(x), -Math.round(y));
  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  const light = (pixel) => (data[pixel * 4] + data[pixel * 4 + 1] + data[pixel * 4 + 2]) / 3;
  let edges = 0;
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (pixel % canvas.width && Math.abs(light(pixel) - light(pixel - 1)) > 40) edges++;
  }
  return edges;
}
