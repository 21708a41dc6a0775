// Paints the shapes that Python describes.

import type { ArrowShape, MarksShape, Role, Shape, SphereShape, TextShape } from "../lab/protocol";
import type { Theme } from "../ui/theme";
import * as looks from "./looks.json";
import { sprite } from "./sphere";
import type { Viewport } from "./viewport";

type Look = (typeof looks.LOOKS)[Role];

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
    private readonly context: CanvasRenderingContext2D,
    private readonly view: Viewport,
    private readonly theme: Theme,
  ) {}

  paint(shapes: Shape[] = [], opacity = 1): void {
    const { context } = this;
    context.lineCap = context.lineJoin = "round";
    context.direction = "ltr"; // or each text brings the page's styles up to date, to find out
    for (const shape of shapes) {
      context.globalAlpha = opacity * ("alpha" in shape ? (shape.alpha ?? 1) : 1);
      this.shape(shape);
    }
    context.globalAlpha = 1;
  }

  /** Lay an image of the canvas's own size over it, pixel for pixel. */
  cover(image: HTMLCanvasElement): void {
    const { context } = this;
    context.save();
    context.resetTransform();
    context.drawImage(image, 0, 0);
    context.restore();
  }

  private shape(shape: Shape): void {
    const { context, view } = this;
    if (shape.kind === "shadow") {
      const [wide, high] = [shape.rx * view.scale, shape.ry * view.scale];
      const image = sprite(this.theme, "shadow", "", SHADOW_SPRITE);
      context.globalAlpha *= shape.depth;
      context.drawImage(image, view.x(shape.x) - wide, view.y(shape.y) - high, 2 * wide, 2 * high);
      return;
    }
    const look = looks.LOOKS[shape.role];
    context.lineWidth = look.width * view.ink;
    context.beginPath();
    switch (shape.kind) {
      case "sphere":
        this.sphere(shape, look);
        break;
      case "wash": {
        const fade = context.createLinearGradient(0, view.y(shape.top), 0, view.y(shape.bottom));
        fade.addColorStop(0, this.theme.colour(look.fill));
        fade.addColorStop(1, this.theme.colour(look.stroke));
        context.fillStyle = fade;
        context.fillRect(
          0,
          shape.behind ? 0 : Math.max(view.y(shape.top), 0),
          view.width,
          view.height,
        );
        break;
      }
      case "circle": {
        const radius = Math.max(shape.r * view.scale + shape.pad * view.ink, looks.SMALLEST_RADIUS);
        // The outline of a body lies inside it, so that it is drawn to scale.
        if (look.edge) context.lineWidth = Math.min(context.lineWidth, radius / 3);
        const inset = look.edge ? context.lineWidth / 2 : 0;
        context.arc(view.x(shape.x), view.y(shape.y), radius - inset, 0, 2 * Math.PI);
        this.finish(look);
        break;
      }
      case "line":
        this.trace(shape.points);
        if (shape.width) context.lineWidth = shape.width * view.scale;
        this.stroke(look.stroke, look.dash);
        break;
      case "polygon":
        this.trace(shape.points);
        context.closePath();
        this.finish(look);
        break;
      case "arrow":
        this.arrow(shape, look);
        break;
      case "marks":
        this.marks(shape, look);
        break;
      case "panel": {
        const [left = 0, bottom = 0, right = 0, top = 0] = shape.box.map((side) => side * view.ink);
        const [x, y] = [view.x(shape.x) + left, view.y(shape.y) - top];
        context.roundRect(x, y, right - left, top - bottom, looks.PANEL_CORNER * view.ink);
        context.lineWidth = looks.PANEL_EDGE * view.ink;
        this.finish({ ...look, fill: "surface", edge: look.fill });
        break;
      }
      case "text":
        this.text(shape, look);
        break;
    }
  }

  private sphere({ horizon, turn, ...ball }: SphereShape, look: Look): void {
    const { context, view, theme } = this;
    const [x, y, radius] = [view.x(ball.x), view.y(ball.y), ball.r * view.scale];
    if (horizon === null) {
      context.lineWidth = Math.min(1, radius / 4);
      context.arc(x, y, radius - context.lineWidth / 2, 0, 2 * Math.PI);
      this.finish({ ...look, edge: "track" });
      return;
    }
    const image = sprite(theme, look.finish, theme.colour(look.fill), radius, horizon);
    context.drawImage(image, x - radius, y - radius, 2 * radius, 2 * radius);
    if (turn === undefined) return;
    for (const start of [-turn, Math.PI - turn]) {
      context.moveTo(x, y);
      context.arc(x, y, radius, start, start + Math.PI / 2);
    }
    context.globalAlpha *= looks.QUARTER_OPACITY;
    this.finish(looks.LOOKS.detail);
  }

  private text({ text, x, y, shift, align, room, size = 1, em = 0 }: TextShape, look: Look): void {
    const { context, view } = this;
    this.setFont(Math.max(size, (em * view.scale) / (looks.FONT_SIZE * view.ink)));
    if (room !== undefined && context.measureText(text).width > room * view.scale) return;
    const [right, up] = shift;
    const [anchor, half] = [view.y(y), (looks.FONT_SIZE * view.ink) / 2];
    let level = anchor - up * view.ink;
    // The label of a point that is in view is not cut off.
    if (anchor >= 0 && anchor <= view.height) {
      level = Math.min(Math.max(level, half), view.height - half);
    }
    this.words(text, view.x(x) + right * view.ink, level, align, look, look.halo);
  }

  private trace(points: number[]): void {
    eachPoint(points, (x, y) => this.context.lineTo(this.view.x(x), this.view.y(y)));
  }

  private stroke(name: string, dash: number[] = []): void {
    this.context.strokeStyle = this.theme.colour(name);
    this.context.setLineDash(dash.map((length) => length * this.view.ink));
    this.context.stroke();
  }

  private finish(look: Look): void {
    if (!look.fill) {
      this.stroke(look.stroke, look.dash);
      return;
    }
    this.context.fillStyle = this.theme.colour(look.fill);
    this.context.fill();
    if (look.edge) this.stroke(look.edge);
  }

  private arrow(shape: ArrowShape, look: Look): void {
    const { context, view } = this;
    const [x, y] = [view.x(shape.x), view.y(shape.y)];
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
    this.stroke(look.stroke);
    context.beginPath();
    context.moveTo(...at(length));
    context.lineTo(...at(length - head, 0.45 * head));
    context.lineTo(...at(length - head, -0.45 * head));
    context.fillStyle = this.theme.colour(look.stroke);
    context.fill();
    if (shape.label) {
      this.setFont(1);
      const clear = 9 * view.ink + (Math.abs(alongX) * context.measureText(shape.label).width) / 2;
      this.words(shape.label, ...at(length + clear), "center", look, true);
    }
  }

  private marks(shape: MarksShape, look: Look): void {
    const { context, view } = this;
    const size = shape.size * view.ink;
    const outline = (looks.OUTLINES as Record<string, number[]>)[shape.symbol];
    eachPoint(shape.points, (metresX, metresY) => {
      const [x, y] = [view.x(metresX), view.y(metresY)];
      if (outline) {
        context.moveTo(x + size * (outline[0] as number), y + size * (outline[1] as number));
        eachPoint(outline, (dx, dy) => context.lineTo(x + size * dx, y + size * dy));
        context.closePath();
      } else {
        context.moveTo(x + size, y);
        context.arc(x, y, size, 0, 2 * Math.PI);
      }
    });
    context.lineWidth = Math.min(context.lineWidth, size / 2);
    if (shape.symbol === "cross" || shape.symbol === "ring") this.stroke(look.stroke);
    else this.finish(look);
  }

  /** Setting a font is slow, even to the one that the canvas has. */
  private setFont(size: number): void {
    if (size === this.fontSize) return;
    this.fontSize = size;
    const weight = size >= looks.HEAVY_FROM ? looks.HEAVY_WEIGHT : looks.WEIGHT;
    this.context.font = `${weight} ${size * looks.FONT_SIZE * this.view.ink}px ${this.theme.fontFamily}`;
  }

  private words(
    text: string,
    x: number,
    y: number,
    align: CanvasTextAlign,
    look: Look,
    halo: boolean,
  ): void {
    const { context } = this;
    context.textAlign = align;
    const widest = this.view.width - 2 * MARGIN;
    const at = text.length > LONGEST_NUMBER ? this.keptInside(text, x, align, widest) : x;
    const baseline = y + looks.BASELINE * this.fontSize * looks.FONT_SIZE * this.view.ink;
    if (halo) {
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
    return Math.min(Math.max(x - before, MARGIN), MARGIN + widest - width) + before;
  }
}
