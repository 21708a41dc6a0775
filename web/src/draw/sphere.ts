// Polished balls and their soft shadows. Positions and sizes are in CSS pixels.

import { colour } from "../ui/theme";

export function paintSphere(
  context: CanvasRenderingContext2D,
  material: string,
  x: number,
  y: number,
  radius: number,
  horizon: number | null,
): void {
  const lightX = x - 0.35 * radius;
  const lightY = y - (0.4 + 0.1 * (horizon ?? 0)) * radius;
  const shade = context.createRadialGradient(lightX, lightY, 0, x, y, radius);
  shade.addColorStop(0, "#fff");
  shade.addColorStop(0.45, colour(material));
  shade.addColorStop(1, "#2a2f38");
  context.fillStyle = shade;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

export function paintShadow(
  context: CanvasRenderingContext2D,
  x: number,
  y: number,
  halfWidth: number,
  halfHeight: number,
  depth: number,
): void {
  context.translate(x, y);
  context.scale(halfWidth, halfHeight);
  const shade = context.createRadialGradient(0, 0, 0, 0, 0, 1);
  shade.addColorStop(0, `rgb(0 0 0 / ${depth})`);
  shade.addColorStop(1, "rgb(0 0 0 / 0)");
  context.fillStyle = shade;
  context.fillRect(-1, -1, 2, 2);
}
