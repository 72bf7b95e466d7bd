export { writeFile } from 'atomically';

// Once loaded, atomically ends the process at this signal, which only says that a write has failed for a limit on files'
// size. So it is imported by way of this file alone.
const endings = process.listeners('SIGXFSZ');
process.on('SIGXFSZ', () => {});
for (const ending of endings) process.off('SIGXFSZ', ending);
