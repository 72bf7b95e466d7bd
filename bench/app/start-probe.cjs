// Loaded ahead of an app, in place of a debugger that would slow its start. It prints a line once the window has drawn
// a frame, and quits. With PROBE_TYPES, that frame must show this text, typed into the editor.
const electron = require('electron');

const typed = process.env.PROBE_TYPES;
const EDITOR = `document.querySelector('[role="textbox"][contenteditable="true"]')`;

/** @param {string} condition */
const until = (condition) => `new Promise((resolve) => {
  const look = () => (${condition}) && (observer.disconnect(), resolve());
  const observer = new MutationObserver(look);
  observer.observe(document, { childList: true, characterData: true, subtree: true });
  look();
})`;
const FRAME = 'new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))';

electron.app.once('web-contents-created', (_, page) => {
  page.once('dom-ready', async () => {
    /** @param {string} script */
    const run = (script) => page.mainFrame.executeJavaScript(script);
    if (typed) {
      await run(`${until(EDITOR)}.then(() => ${EDITOR}.focus())`);
      void page.insertText(typed);
    }
    await run(typed ? `${until(`${EDITOR}.textContent.includes('${typed}')`)}.then(() => ${FRAME})` : FRAME);
    console.log('usable');
    // Long enough for an app to finish starting, and to leave its caches as a real session would.
    setTimeout(() => electron.app.quit(), 1500);
  });
});
