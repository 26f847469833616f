package io.spile.spark.value;

import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The Spark type that holds every value of a column. */
public final class SparkTypes {
    private SparkTypes() {}

    public static StructType of(List<Column> columns) {
        return DataTypes.createStructType(columns.stream()
                .map(column -> DataTypes.createStructField(column.name(), of(column.type()), true))
                .toList());
    }

    static DataType of(ColumnType type) {
        return switch (type) {
            case ColumnType.Simple simple -> of(simple);
            case ColumnType.Decimal decimal -> DataTypes.createDecimalType(decimal.precision(), decimal.scale());
            case ColumnType.ListOf list -> DataTypes.createArrayType(of(list.element()));
            case ColumnType.Struct struct -> of(struct.fields());
        };
    }

    private static DataType of(ColumnType.Simple type) {
        return switch (type) {
            case BOOLEAN -> DataTypes.BooleanType;
            case SMALLINT -> DataTypes.ShortType;
            case INTEGER -> DataTypes.IntegerType;
            case BIGINT -> DataTypes.LongType;
            case DOUBLE -> DataTypes.DoubleType;
            case DATE -> DataTypes.DateType;
            // Spark's TIME ends before 24:00:00, which SAP uses, and neither Delta nor JDBC takes an interval.
            case TIME -> DataTypes.StringType;
            case TIMESTAMP -> DataTypes.TimestampNTZType;
            case VARCHAR -> DataTypes.StringType;
            case BLOB -> DataTypes.BinaryType;
        };
    }
}
