/*
 * A stand-in for SAP's NW RFC SDK, written from its documented interface. It has no network and no SAP behind it.
 * It is strict where the binding could be careless: a getter must suit its field, a buffer must be large enough,
 * and a handle that was freed is counted as misuse.
 *
 * Logon: the password "secret", SNC or X.509. The host "unreachable" fails, and "silent" waits for Z_RELEASE.
 * Z_ECHO returns its inputs, Z_ROWS makes tables, Z_FAIL fails as asked, Z_HANG waits to be cancelled, and Z_STATE
 * tells what the library holds.
 */
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef uint16_t UC;
#define U(text) ((const UC *)u"" text)
#define COUNT(array) (sizeof(array) / sizeof(*(array)))

enum { CHAR, DATE, BCD, TIME, BYTE, TABLE, NUM, FLOAT, INT, INT2, INT1, OBJECT = 16, STRUCTURE, DECF16 = 23, DECF34,
       STRING = 29, XSTRING, INT8, UTCLONG };
enum { IMPORT = 1, EXPORT, CHANGING, TABLES = 7 };
enum { OK, COMMUNICATION_FAILURE, LOGON_FAILURE, RUNTIME_FAILURE, ABAP_MESSAGE, ABAP_EXCEPTION, CANCELED = 7,
       INVALID_HANDLE = 13, ILLEGAL_STATE = 19, INVALID_PARAMETER, CONVERSION_FAILURE = 22, BUFFER_TOO_SMALL,
       MOVE_EOF = 25 };

typedef struct { int code, group; UC key[128], message[512], class[21], type[2], number[4], variables[4][51]; } Error;
typedef struct { const UC *name, *value; } LogonParameter;
typedef struct {
    UC dest[65], host[101], partnerHost[101], sysNumber[3], sysId[9], client[4], user[13], language[3], trace[2],
        isoLanguage[3], codepage[5], partnerCodepage[5], rfcRole[2], type[2], partnerType[2], rel[5], partnerRel[5],
        kernelRel[5], cpicConvId[9], progName[129], partnerBytesPerChar[2], partnerSystemCodepage[5], partnerIP[16],
        partnerIPv6[46], reserved[17];
} Attributes;
typedef struct {
    UC name[31]; int type, direction; unsigned nucLength, ucLength, decimals; const void *typeDesc;
    UC defaultValue[31], text[80]; unsigned char optional; void *extended;
} ParameterDesc;
typedef struct {
    UC name[31]; int type; unsigned nucLength, nucOffset, ucLength, ucOffset, decimals; const void *typeDesc;
    void *extended;
} FieldDesc;
typedef struct { UC key[128], message[512]; } ExceptionDesc;

/* ---- The repository. A function is described as a structure of its parameters. */

typedef struct Type Type;
typedef struct { const UC *name; int type; unsigned bytes, decimals; const Type *inner; int direction; const UC *preset; } Item;
struct Type { const UC *name; unsigned count; const Item *items; };
#define TYPE(id, ...) static const Item id##_items[] = {__VA_ARGS__}; static const Type id = {U(#id), COUNT(id##_items), id##_items}

TYPE(ZFLAT, {U("C"), CHAR, 10}, {U("N"), NUM, 8}, {U("D"), DATE, 16}, {U("T"), TIME, 12}, {U("X"), BYTE, 3},
     {U("P"), BCD, 16, 2}, {U("I1"), INT1, 1}, {U("I2"), INT2, 2}, {U("I4"), INT, 4}, {U("I8"), INT8, 8},
     {U("F"), FLOAT, 8}, {U("D16"), DECF16, 8}, {U("D34"), DECF34, 16}, {U("UTC"), UTCLONG, 8});
TYPE(ZSTRINGS, {U(""), STRING, 8});
TYPE(ZDEEP, {U("S"), STRING, 8}, {U("XS"), XSTRING, 8}, {U("FLAT"), STRUCTURE, 0, 0, &ZFLAT},
     {U("LINES"), TABLE, 8, 0, &ZSTRINGS});
TYPE(ZLINE, {U("WA"), CHAR, 16}, {U("NUMBER"), INT, 4});
TYPE(ZTEXT, {U("LINE"), STRING, 8});

TYPE(Z_ECHO, {U("IN"), STRUCTURE, 0, 0, &ZDEEP, IMPORT}, {U("OUT"), STRUCTURE, 0, 0, &ZDEEP, EXPORT},
     {U("FLAG"), CHAR, 2, 0, NULL, IMPORT, U("'X'")}, {U("ACTIVE"), STRING, 8, 0, NULL, EXPORT},
     {U("COUNTER"), INT, 4, 0, NULL, CHANGING}, {U("ROWS"), TABLE, 8, 0, &ZDEEP, TABLES});
TYPE(Z_ROWS, {U("COUNT"), INT, 4, 0, NULL, IMPORT}, {U("DATA"), TABLE, 8, 0, &ZLINE, TABLES},
     {U("TEXTS"), TABLE, 8, 0, &ZTEXT, EXPORT}, {U("STRINGS"), TABLE, 8, 0, &ZSTRINGS, EXPORT});
TYPE(Z_FAIL, {U("CODE"), INT, 4, 0, NULL, IMPORT}, {U("KEY"), STRING, 8, 0, NULL, IMPORT});
TYPE(Z_HANG, {U("UNUSED"), INT, 4, 0, NULL, IMPORT});
TYPE(Z_RELEASE, {U("UNUSED"), INT, 4, 0, NULL, IMPORT});
TYPE(Z_OBJECT, {U("REFERENCE"), OBJECT, 8, 0, NULL, IMPORT});
TYPE(Z_STATE, {U("CONNECTIONS"), INT, 4, 0, NULL, EXPORT}, {U("FUNCTIONS"), INT, 4, 0, NULL, EXPORT},
     {U("WAITING"), INT, 4, 0, NULL, EXPORT}, {U("MISUSES"), INT, 4, 0, NULL, EXPORT},
     {U("CALLS"), INT, 4, 0, NULL, EXPORT}, {U("LOGON"), STRING, 8, 0, NULL, EXPORT});
static const Type *const functions[] = {&Z_ECHO, &Z_ROWS, &Z_FAIL, &Z_HANG, &Z_RELEASE, &Z_OBJECT, &Z_STATE};

/* ---- Text and errors */

static unsigned length(const UC *text) { unsigned n = 0; while (text[n]) n++; return n; }
static int same(const UC *a, const UC *b) { return length(a) == length(b) && !memcmp(a, b, 2 * length(a)); }
static void put(UC *to, const UC *from) { memcpy(to, from, 2 * length(from) + 2); }
static void append(UC *to, const UC *from) { put(to + length(to), from); }

static int fail(Error *error, int code, const UC *key, const UC *message) {
    memset(error, 0, sizeof *error);
    error->code = code;
    put(error->key, key);
    put(error->message, message);
    return code;
}

/* ---- Descriptions */

int RfcGetParameterCount(const Type *type, unsigned *count, Error *error) { *count = type->count; return OK; }
int RfcGetFieldCount(const Type *type, unsigned *count, Error *error) { *count = type->count; return OK; }
int RfcGetTypeName(const Type *type, UC *name, Error *error) { put(name, type->name); return OK; }
int RfcGetExceptionCount(const Type *type, unsigned *count, Error *error) { *count = type == &Z_FAIL; return OK; }

int RfcGetExceptionDescByIndex(const Type *type, unsigned index, ExceptionDesc *out, Error *error) {
    *out = (ExceptionDesc){0};
    put(out->key, U("NOT_FOUND"));
    return OK;
}

int RfcGetParameterDescByIndex(const Type *type, unsigned index, ParameterDesc *out, Error *error) {
    const Item *item = &type->items[index];
    *out = (ParameterDesc){.type = item->type, .direction = item->direction, .nucLength = 1, .ucLength = item->bytes,
                           .decimals = item->decimals, .typeDesc = item->inner, .optional = item->preset != NULL};
    put(out->name, item->name);
    put(out->defaultValue, item->preset ? item->preset : U(""));
    put(out->text, U("About "));
    append(out->text, item->name);
    return OK;
}

int RfcGetFieldDescByIndex(const Type *type, unsigned index, FieldDesc *out, Error *error) {
    const Item *item = &type->items[index];
    *out = (FieldDesc){.type = item->type, .nucLength = 1, .ucLength = item->bytes, .decimals = item->decimals,
                       .typeDesc = item->inner};
    put(out->name, item->name);
    return OK;
}

/* ---- Containers. Decimals and time stamps are kept as their text, and a table is a container with rows. */

typedef struct Container Container;
typedef struct { unsigned char *bytes; unsigned size; int64_t integer; double real; Container *inner; int active; } Slot;
struct Container { const Type *type; Slot *slots; Container **rows; unsigned rowCount, current; };

static _Atomic int liveFunctions, liveConnections, waiting, misuses;

static void store(Slot *slot, const void *bytes, unsigned size) {
    free(slot->bytes);
    slot->bytes = memcpy(malloc(size + 1), bytes, size);
    slot->size = size;
}

static void storeText(Slot *slot, const UC *text) { store(slot, text, 2 * length(text)); }

static void storePadded(Slot *slot, const Item *item, const void *bytes, unsigned size, UC pad) {
    unsigned char whole[64];
    for (unsigned i = 0; i < sizeof whole; i += 2) memcpy(whole + i, &pad, 2);
    memcpy(whole, bytes, size);
    store(slot, whole, item->bytes);
}

static Container *create(const Type *type, int isTable) {
    Container *container = calloc(1, sizeof *container);
    container->type = type;
    if (isTable) return container;
    container->slots = calloc(type->count, sizeof(Slot));
    for (unsigned i = 0; i < type->count; i++) {
        const Item *item = &type->items[i];
        Slot *slot = &container->slots[i];
        slot->active = item->direction != IMPORT || !item->preset;
        switch (item->type) {
        case CHAR: storePadded(slot, item, "", 0, ' '); break;
        case NUM: case DATE: case TIME: storePadded(slot, item, "", 0, '0'); break;
        case BYTE: storePadded(slot, item, "", 0, 0); break;
        case BCD: case DECF16: case DECF34: storeText(slot, U("0")); break;
        case UTCLONG: storeText(slot, U("0000-00-00T00:00:00,0000000")); break;
        case STRUCTURE: case TABLE: slot->inner = create(item->inner, item->type == TABLE); break;
        default: store(slot, "", 0);
        }
    }
    return container;
}

static void destroy(Container *container) {
    if (!container) return;
    for (unsigned i = 0; container->slots && i < container->type->count; i++) {
        free(container->slots[i].bytes);
        destroy(container->slots[i].inner);
    }
    for (unsigned i = 0; i < container->rowCount; i++) destroy(container->rows[i]);
    free(container->slots);
    free(container->rows);
    free(container);
}

Container *RfcCreateFunction(const Type *type, Error *error) { liveFunctions++; return create(type, 0); }
int RfcDestroyFunction(Container *function, Error *error) { liveFunctions--; destroy(function); return OK; }

int RfcGetRowCount(Container *table, unsigned *count, Error *error) { *count = table->rowCount; return OK; }
Container *RfcGetCurrentRow(Container *table, Error *error) { return table->rows[table->current]; }

int RfcMoveTo(Container *table, unsigned index, Error *error) {
    if (index >= table->rowCount) return fail(error, MOVE_EOF, U("RFC_TABLE_MOVE_EOF"), U("No such row"));
    table->current = index;
    return OK;
}

Container *RfcAppendNewRow(Container *table, Error *error) {
    table->rows = realloc(table->rows, (table->rowCount + 1) * sizeof(Container *));
    table->current = table->rowCount++;
    return table->rows[table->current] = create(table->type, 0);
}

/* ---- Getters and setters. ACCESS defines one, with `item` and `slot` found and the field's type checked. */

#define OF(type) (1ull << (type))
#define AS_TEXT (OF(STRING) | OF(BCD) | OF(DECF16) | OF(DECF34) | OF(UTCLONG))
#define ACCESS(function, types, body, ...)                                                                    \
    int function(Container *container, const UC *name, __VA_ARGS__, Error *error) {                           \
        for (unsigned i = 0; i < container->type->count; i++) {                                               \
            const Item *item = &container->type->items[i];                                                    \
            Slot *slot = &container->slots[i];                                                                \
            if (!same(item->name, name)) continue;                                                            \
            if (!(OF(item->type) & (types)))                                                                  \
                return fail(error, CONVERSION_FAILURE, U("RFC_CONVERSION_FAILURE"), U(#function));            \
            if (#function[3] == 'S') slot->active = 1;                                                        \
            body;                                                                                             \
            return OK;                                                                                        \
        }                                                                                                     \
        return fail(error, INVALID_PARAMETER, U("RFC_INVALID_PARAMETER"), U("field not found"));              \
    }
#define NEED(room, size) if ((room) < (size)) return fail(error, BUFFER_TOO_SMALL, U("RFC_BUFFER_TOO_SMALL"), name)
#define COPY_OUT memcpy(out, slot->bytes, slot->size)

static void storeString(Slot *slot, const Item *item, const UC *text, unsigned count) {
    store(slot, text, 2 * count);
    if (item->type == UTCLONG && count > 19) ((UC *)slot->bytes)[19] = ',';
}

ACCESS(RfcSetParameterActive, ~0ull, slot->active = active, int active)
ACCESS(RfcGetStructure, OF(STRUCTURE), *out = slot->inner, Container **out)
ACCESS(RfcGetTable, OF(TABLE), *out = slot->inner, Container **out)
ACCESS(RfcGetChars, OF(CHAR), NEED(2 * room, slot->size); while (room) out[--room] = ' '; COPY_OUT, UC *out, unsigned room)
ACCESS(RfcGetNum, OF(NUM), NEED(2 * room, slot->size); COPY_OUT, UC *out, unsigned room)
ACCESS(RfcGetDate, OF(DATE), COPY_OUT, UC *out)
ACCESS(RfcGetTime, OF(TIME), COPY_OUT, UC *out)
ACCESS(RfcGetBytes, OF(BYTE), NEED(room, slot->size); COPY_OUT, unsigned char *out, unsigned room)
ACCESS(RfcGetInt, OF(INT) | OF(INT2) | OF(INT1), *out = (int)slot->integer, int *out)
ACCESS(RfcGetInt8, OF(INT8), *out = slot->integer, int64_t *out)
ACCESS(RfcGetFloat, OF(FLOAT), *out = slot->real, double *out)
ACCESS(RfcGetStringLength, OF(STRING) | OF(XSTRING), *out = slot->size / (item->type == STRING ? 2 : 1), unsigned *out)
ACCESS(RfcGetString, AS_TEXT, *count = slot->size / 2; NEED(room, *count + 1); COPY_OUT; out[*count] = 0, UC *out, unsigned room, unsigned *count)
ACCESS(RfcGetXString, OF(XSTRING), *count = slot->size; NEED(room, *count); COPY_OUT, unsigned char *out, unsigned room, unsigned *count)
ACCESS(RfcSetChars, OF(CHAR), NEED(item->bytes, 2 * count); storePadded(slot, item, in, 2 * count, ' '), const UC *in, unsigned count)
ACCESS(RfcSetNum, OF(NUM), NEED(item->bytes, 2 * count); storePadded(slot, item, in, 2 * count, '0'), const UC *in, unsigned count)
ACCESS(RfcSetDate, OF(DATE), store(slot, in, 16), const UC *in)
ACCESS(RfcSetTime, OF(TIME), store(slot, in, 12), const UC *in)
ACCESS(RfcSetBytes, OF(BYTE), NEED(item->bytes, count); storePadded(slot, item, in, count, 0), const void *in, unsigned count)
ACCESS(RfcSetInt, OF(INT) | OF(INT2) | OF(INT1), slot->integer = in, int in)
ACCESS(RfcSetInt8, OF(INT8), slot->integer = in, int64_t in)
ACCESS(RfcSetFloat, OF(FLOAT), slot->real = in, double in)
ACCESS(RfcSetString, AS_TEXT, storeString(slot, item, in, count), const UC *in, unsigned count)
ACCESS(RfcSetXString, OF(XSTRING), store(slot, in, count), const void *in, unsigned count)

/* ---- Connections. They are never freed, so that the use of a closed one can be counted. */

typedef struct { int open, inCall, calls; UC logon[2048], client[4], user[13], language[3]; } Connection;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int releases;

static int misused(Connection *connection, Error *error) {
    if (connection && connection->open) return OK;
    misuses++;
    return fail(error, INVALID_HANDLE, U("RFC_INVALID_HANDLE"), U("An invalid handle was passed"));
}

static void end(Connection *connection) { connection->open = 0; liveConnections--; }

static const UC *given(const LogonParameter *parameters, unsigned count, const UC *name) {
    for (unsigned i = 0; i < count; i++) if (same(parameters[i].name, name)) return parameters[i].value;
    return U("");
}
#define GIVEN(name) given(parameters, count, U(name))

Connection *RfcOpenConnection(const LogonParameter *parameters, unsigned count, Error *error) {
    Connection draft = {.open = 1};
    for (unsigned i = 0; i < count; i++) {
        append(draft.logon, parameters[i].name);
        append(draft.logon, U("="));
        append(draft.logon, parameters[i].value);
        append(draft.logon, U("\n"));
    }
    if (same(GIVEN("ASHOST"), U("unreachable"))) {
        fail(error, COMMUNICATION_FAILURE, U("RFC_COMMUNICATION_FAILURE"), U("\nERROR   partner not reached\n"));
        append(error->message, draft.logon);
        return NULL;
    }
    if (same(GIVEN("ASHOST"), U("silent"))) {
        pthread_mutex_lock(&mutex);
        waiting++;
        for (int before = releases; releases == before;) pthread_cond_wait(&changed, &mutex);
        pthread_mutex_unlock(&mutex);
        liveConnections++;
        waiting--;
    } else if (same(GIVEN("PASSWD"), U("secret")) || *GIVEN("SNC_PARTNERNAME") || *GIVEN("X509CERT")) {
        liveConnections++;
    } else {
        fail(error, LOGON_FAILURE, U("RFC_LOGON_FAILURE"), U("Name or password is incorrect (repeat logon)"));
        return NULL;
    }
    put(draft.client, GIVEN("CLIENT"));
    put(draft.user, GIVEN("USER"));
    put(draft.language, GIVEN("LANG"));
    return memcpy(malloc(sizeof draft), &draft, sizeof draft);
}

int RfcGetConnectionAttributes(Connection *connection, Attributes *out, Error *error) {
    if (misused(connection, error)) return error->code;
    *out = (Attributes){0};
    put(out->host, U("this-host"));
    put(out->partnerHost, U("sap-host"));
    put(out->sysId, U("DBL"));
    put(out->client, connection->client);
    put(out->user, connection->user);
    put(out->language, connection->language);
    put(out->rel, U("753"));
    put(out->partnerRel, U("758 "));
    put(out->kernelRel, U("793"));
    return OK;
}

int RfcPing(Connection *connection, Error *error) {
    if (misused(connection, error)) return error->code;
    connection->calls++;
    return OK;
}

int RfcResetServerContext(Connection *connection, Error *error) {
    if (misused(connection, error)) return error->code;
    connection->calls = 0;
    return OK;
}

int RfcCloseConnection(Connection *connection, Error *error) {
    if (misused(connection, error)) return error->code;
    misuses += connection->inCall;
    end(connection);
    return OK;
}

int RfcCancel(Connection *connection, Error *error) {
    pthread_mutex_lock(&mutex);
    int code = misused(connection, error);
    if (!code && !connection->inCall) code = fail(error, ILLEGAL_STATE, U("RFC_ILLEGAL_STATE"), U("Not in a call"));
    if (!code) end(connection);
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&mutex);
    return code;
}

const Type *RfcGetFunctionDesc(Connection *connection, const UC *name, Error *error) {
    if (misused(connection, error)) return NULL;
    for (unsigned i = 0; i < COUNT(functions); i++) if (same(functions[i]->name, name)) return functions[i];
    fail(error, ABAP_EXCEPTION, U("FU_NOT_FOUND"), U(""));
    return NULL;
}

/* ---- The function modules. Slots are in the order of their descriptions. */

static void echo(Slot *slots) {
    UC active[128] = {0};
    for (unsigned i = 0; i < Z_ECHO.count; i++) {
        if (!slots[i].active) continue;
        append(active, Z_ECHO.items[i].name);
        append(active, U(" "));
    }
    storeText(&slots[3], active);
    Container *in = slots[0].inner;
    slots[0].inner = slots[1].inner;
    slots[1].inner = in;
    slots[4].integer++;
    storeText(&RfcAppendNewRow(slots[5].inner, NULL)->slots[0], U("added"));
}

static void makeRows(Slot *slots) {
    for (int i = 0; i < slots[0].integer; i++) {
        /* The third row ends in half a surrogate pair. */
        UC text[] = {0xE4, 0xD83D, 0xDE00, i == 2 ? 0xD83D : '0' + i % 10, 0};
        Slot *line = RfcAppendNewRow(slots[1].inner, NULL)->slots;
        storePadded(&line[0], &ZLINE.items[0], text, 8, ' ');
        line[1].integer = i;
        storeText(&RfcAppendNewRow(slots[2].inner, NULL)->slots[0], text);
        storeText(&RfcAppendNewRow(slots[3].inner, NULL)->slots[0], text);
    }
}

static int failAsAsked(Connection *connection, Slot *slots, Error *error) {
    UC key[64] = {0};
    memcpy(key, slots[1].bytes, slots[1].size);
    int code = fail(error, (int)slots[0].integer, key, U("Flight LH 400 is full"));
    put(error->class, U("ZF"));
    put(error->type, U("E"));
    put(error->number, U("007"));
    put(error->variables[0], U("LH"));
    put(error->variables[3], U("400"));
    if (code == COMMUNICATION_FAILURE || code == RUNTIME_FAILURE || code == ABAP_MESSAGE) end(connection);
    return code;
}

static int hang(Connection *connection, Error *error) {
    pthread_mutex_lock(&mutex);
    connection->inCall = 1;
    waiting++;
    while (connection->open) pthread_cond_wait(&changed, &mutex);
    waiting--;
    connection->inCall = 0;
    pthread_mutex_unlock(&mutex);
    return fail(error, CANCELED, U("RFC_CANCELED"), U("Connection was canceled"));
}

int RfcInvoke(Connection *connection, Container *function, Error *error) {
    if (misused(connection, error)) return error->code;
    Slot *slots = function->slots;
    if (function->type == &Z_STATE) {
        /* Read first: a logon that stops waiting has been counted as a connection by then. */
        slots[2].integer = waiting;
        slots[0].integer = liveConnections;
        slots[1].integer = liveFunctions;
        slots[3].integer = misuses;
        slots[4].integer = connection->calls;
        storeText(&slots[5], connection->logon);
        return OK;
    }
    connection->calls++;
    if (function->type == &Z_FAIL) return failAsAsked(connection, slots, error);
    if (function->type == &Z_HANG) return hang(connection, error);
    if (function->type == &Z_ECHO) echo(slots);
    if (function->type == &Z_ROWS) makeRows(slots);
    if (function->type == &Z_RELEASE) {
        pthread_mutex_lock(&mutex);
        releases++;
        pthread_cond_broadcast(&changed);
        pthread_mutex_unlock(&mutex);
    }
    return OK;
}
