export { keepProposal, loadProposal } from './store.ts';
