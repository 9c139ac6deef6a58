// What the peers' pages share: the shader in the page, and a slider under each canvas.
export const fragment = document.querySelector('#fragment').textContent;
export const VERTEX = 'in vec3 position;\nvoid main() { gl_Position = vec4(position, 1.0); }';
export const TRIANGLE = new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]);

/** `create(canvas)` returns a function that draws, given the radius and the time. */
export function mount(create) {
  for (const canvas of document.querySelectorAll('canvas')) {
    const slider = canvas.nextElementSibling;
    const draw = create(canvas);
    const frame = (ms) => {
      draw(slider.valueAsNumber, ms / 1000);
      if (fragment.includes('time')) requestAnimationFrame(frame);
    };
    slider.oninput = () => draw(slider.valueAsNumber, performance.now() / 1000);
    frame(0);
  }
}
