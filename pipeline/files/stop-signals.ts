/** What asks Drydock to stop. A write holds back just these, so all who listen must agree. */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
