// The least that an Electron app can be, in a window of Riffle's size.
const electron = require('electron');

electron.app
  .whenReady()
  .then(() => new electron.BrowserWindow({ width: 1280, height: 800 }).loadURL('data:text/html,<body></body>'));
