/** The keywords that begin the parts of a Datalog query. */
export const SECTIONS = ['find', 'where', 'with', 'keys', 'in', 'rules'];
export const CONNECTIVES = ['and', 'or', 'or-join', 'not', 'not-join'];
