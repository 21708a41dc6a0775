// Paints the shapes that Python describes.

import type { Shape } from "../lab/protocol";
import { clamp } from "../ui/clamp";
import type { Theme } from "../ui/theme";
import * as looks from "./looks.json";
import { sprite } from "./sphere";
import type { Viewport } from "./viewport";

type Role = keyof typeof looks.LOOKS;
type Look = (typeof looks.LOOKS)[Role];
type Of<Kind> = Shape & { kind: Kind };

/** Pixels between words and the edge of the canvas. */
const MARGIN = 3;
/** Characters. Shorter texts, which are many, are not worth measuring. */
const LONGEST_NUMBER = 7;
/** Pixels. A shadow is soft enough to be stretched from this radius. */
const SHADOW_SPRITE = 32;

function eachPoint(points: number[], visit: (x: number, y: number) => void): void {
  for (let index = 0; index + 1 < points.length; index += 2) {
    visit(points[index] as number, points[index + 1] as number);
  }
}

export class Painter {
  private fontSize = 0;

  constructor(
    readonly context: CanvasRenderingContext2D,
    private readonly view: Viewport,
    private readonly theme: Theme,
  ) {}

  paint(shapes: Shape[] = [], opacity = 1): void {
    const { context } = this;
    context.lineCap = context.lineJoin = "round";
    context.direction = "ltr"; // or each text brings the page's styles up to date, to find out
    for (const shape of shapes) {
      context.globalAlpha = opacity * ("opacity" in shape ? shape.opacity : 1);
      this.shape(shape);
    }
    context.globalAlpha = 1;
  }

  private shape(shape: Shape): void {
    const { context, view, theme } = this;
    const { scale, ink } = view;
    const look = looks.LOOKS[shape.role as Role];
    const [x, y] = "x" in shape ? [view.x(shape.x), view.y(shape.y)] : [0, 0];
    context.lineWidth = look.width * ink;
    context.beginPath();
    if (shape.kind === "sphere") this.sphere(shape, look, x, y);
    else if (shape.kind === "arrow") this.arrow(shape, look, x, y);
    else if (shape.kind === "text") this.text(shape, look, x, y);
    else if (shape.kind === "marks") this.marks(shape, look);
    else if (shape.kind === "circle") {
      this.circle(
        x,
        y,
        Math.max(shape.r * scale + shape.pad_px * ink, looks.SMALLEST_RADIUS),
        look,
      );
    } else if (shape.kind === "shadow") {
      const [wide, high] = [shape.rx * scale, shape.ry * scale];
      const image = sprite(theme, "shadow", "", SHADOW_SPRITE);
      context.drawImage(image, x - wide, y - high, 2 * wide, 2 * high);
    } else if (shape.kind === "wash") {
      const fade = context.createLinearGradient(0, view.y(shape.top), 0, view.y(shape.bottom));
      fade.addColorStop(0, theme.colour(look.fill));
      fade.addColorStop(1, theme.colour(look.stroke));
      context.fillStyle = fade;
      const top = shape.behind ? 0 : Math.max(view.y(shape.top), 0);
      context.fillRect(0, top, view.width, view.height);
    } else if (shape.kind === "panel") {
      const [left = 0, bottom = 0, right = 0, top = 0] = shape.box.map((side) => side * ink);
      context.roundRect(x + left, y - top, right - left, top - bottom, looks.PANEL_CORNER * ink);
      context.lineWidth = looks.PANEL_EDGE * ink;
      this.finish({ ...look, fill: "surface", edge: look.fill });
    } else {
      eachPoint(shape.points, (x, y) => context.lineTo(view.x(x), view.y(y)));
      if (shape.kind === "polygon") context.closePath();
      else if (shape.width) context.lineWidth = shape.width * scale;
      this.finish(look, shape.kind === "line");
    }
  }

  private circle(x: number, y: number, radius: number, look: Look): void {
    const { context } = this;
    // The outline of a body lies inside it, so that it is drawn to scale.
    if (look.edge) context.lineWidth = Math.min(context.lineWidth, radius / 3);
    context.arc(x, y, radius - (look.edge ? context.lineWidth / 2 : 0), 0, 2 * Math.PI);
    this.finish(look);
  }

  private sphere({ r, horizon, turn }: Of<"sphere">, look: Look, x: number, y: number): void {
    const { context, view, theme } = this;
    const radius = r * view.scale;
    if (horizon === null) {
      context.lineWidth = 1;
      this.circle(x, y, radius, { ...look, edge: "track" });
      return;
    }
    const image = sprite(theme, look.finish, theme.colour(look.fill), radius, horizon);
    context.drawImage(image, x - radius, y - radius, 2 * radius, 2 * radius);
    if (turn === null) return;
    for (const start of [-turn, Math.PI - turn]) {
      context.moveTo(x, y);
      context.arc(x, y, radius, start, start + Math.PI / 2);
    }
    context.globalAlpha *= looks.QUARTER_OPACITY;
    this.finish(looks.LOOKS.detail);
  }

  private text(shape: Of<"text">, look: Look, x: number, y: number): void {
    const { text, align, room, size, em } = shape;
    const { scale, ink, height } = this.view;
    this.setFont(Math.max(size, (em * scale) / (looks.FONT_SIZE * ink)));
    if (room !== null && this.context.measureText(text).width > room * scale) return;
    const [right, up] = shape.shift_px;
    const half = (looks.FONT_SIZE * ink) / 2;
    // The label of a point that is in view is not cut off.
    const level = y >= 0 && y <= height ? clamp(y - up * ink, half, height - half) : y - up * ink;
    this.words(text, x + right * ink, level, align, look);
  }

  /** Fills the path, unless it `isOpen` or the look has no fill, and draws its line. */
  private finish({ fill, edge, stroke, dash }: Look, isOpen = false): void {
    const { context, theme } = this;
    const isFilled = fill && !isOpen;
    if (isFilled) {
      context.fillStyle = theme.colour(fill);
      context.fill();
      if (!edge) return;
    }
    context.strokeStyle = theme.colour(isFilled ? edge : stroke);
    context.setLineDash(isFilled ? [] : dash.map((length) => length * this.view.ink));
    context.stroke();
  }

  private arrow(shape: Of<"arrow">, own: Look, x: number, y: number): void {
    const { context, view } = this;
    const look = { ...own, fill: own.stroke, edge: "", dash: [], halo: true };
    const length = Math.hypot(shape.dx, shape.dy) * view.scale;
    if (length < 2) return;
    const [alongX, alongY] = [(shape.dx * view.scale) / length, (-shape.dy * view.scale) / length];
    const at = (along: number, across = 0): [number, number] => [
      x + along * alongX - across * alongY,
      y + along * alongY + across * alongX,
    ];
    const head = Math.min(looks.ARROW_HEAD * view.ink, length);
    context.moveTo(x, y);
    context.lineTo(...at(length - head));
    this.finish(look, true);
    context.beginPath();
    context.moveTo(...at(length));
    for (const side of [1, -1]) context.lineTo(...at(length - head, side * 0.45 * head));
    this.finish(look);
    if (!shape.label) return;
    this.setFont(1);
    const clear = 9 * view.ink + (Math.abs(alongX) * context.measureText(shape.label).width) / 2;
    this.words(shape.label, ...at(length + clear), "center", look);
  }

  private marks({ points, symbol, radius_px }: Of<"marks">, look: Look): void {
    const { context, view } = this;
    const size = radius_px * view.ink;
    const outline = (looks.OUTLINES as Record<string, number[]>)[symbol];
    const [startX = 1, startY = 0] = outline ?? [];
    eachPoint(points, (metresX, metresY) => {
      const [x, y] = [view.x(metresX), view.y(metresY)];
      context.moveTo(x + size * startX, y + size * startY);
      if (outline) eachPoint(outline, (dx, dy) => context.lineTo(x + size * dx, y + size * dy));
      else context.arc(x, y, size, 0, 2 * Math.PI);
      context.closePath();
    });
    context.lineWidth = Math.min(context.lineWidth, size / 2);
    this.finish({ ...look, dash: [] }, symbol === "cross" || symbol === "ring");
  }

  /** Setting a font is slow, even to the one that the canvas has. */
  private setFont(size: number): void {
    if (size === this.fontSize) return;
    this.fontSize = size;
    const weight = size >= looks.HEAVY_FROM ? looks.HEAVY_WEIGHT : looks.WEIGHT;
    this.context.font = `${weight} ${size * looks.FONT_SIZE * this.view.ink}px ${this.theme.fontFamily}`;
  }

  private words(text: string, x: number, y: number, align: CanvasTextAlign, look: Look): void {
    const { context } = this;
    context.textAlign = align;
    const widest = this.view.width - 2 * MARGIN;
    const at = text.length > LONGEST_NUMBER ? this.keptInside(text, x, align, widest) : x;
    const baseline = y + looks.BASELINE * this.fontSize * looks.FONT_SIZE * this.view.ink;
    if (look.halo) {
      context.strokeStyle = this.theme.colour("stage");
      context.setLineDash([]);
      context.lineWidth = looks.HALO * this.view.ink;
      context.globalAlpha *= looks.HALO_OPACITY;
      context.strokeText(text, at, baseline, widest);
      context.globalAlpha /= looks.HALO_OPACITY;
    }
    context.fillStyle = this.theme.colour(look.stroke);
    context.fillText(text, at, baseline, widest);
  }

  /** Words that start on the canvas stay on it, however long their language makes them. */
  private keptInside(text: string, x: number, align: CanvasTextAlign, widest: number): number {
    if (x < 0 || x > this.view.width) return x;
    const width = Math.min(this.context.measureText(text).width, widest);
    const before = width * (align === "center" ? 0.5 : align === "right" ? 1 : 0);
    return clamp(x - before, MARGIN, MARGIN + widest - width) + before;
  }
}
