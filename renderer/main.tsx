import { render } from 'preact';
import { connect } from './link/state.ts';
import { App } from './panels/app.tsx';

connect();
render(<App />, document.body);
